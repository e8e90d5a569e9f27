import pytest
from PIL import Image

from rps_tools.simulator.case import Case
from rps_tools.simulator.controls import Controls
from rps_tools.simulator.window import Window, pygame
from support.glass import Glass
from support.rig import Rig


@pytest.fixture
def window(request, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    rig = Rig(getattr(request, "param", "pico-ssd1306"))
    yield Window(Controls(rig)), rig
    pygame.quit()


def post(kind, **details):
    pygame.event.post(pygame.event.Event(kind, **details))


def tap(window, *keys):
    for key in keys:
        post(pygame.KEYDOWN, key=key)
        post(pygame.KEYUP, key=key)
        assert window.step(250)


def drawn(window):
    surface = window.surface.subsurface(window.screen)
    picture = Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
    return Glass(lambda: picture.resize((128, 64), Image.Resampling.NEAREST))


def test_clicks_and_keys_play_even_when_down_and_up_come_in_one_frame(window):
    window, rig = window
    for button in window.buttons:
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            post(kind, button=pygame.BUTTON_LEFT, pos=button.center)
    for key in (pygame.K_s, pygame.K_1, pygame.K_KP2, pygame.K_x):
        post(pygame.KEYDOWN, key=key)
        post(pygame.KEYUP, key=key)
    assert window.step(10)
    assert rig.played == "RPSSRP"
    assert drawn(window).hands()[0] == "paper"


@pytest.mark.parametrize(("has_latin", "played"), [(False, "RPSR"), (True, "")])
def test_a_key_goes_by_its_place_only_if_the_layout_lacks_that_letter(
    window, monkeypatch, has_latin, played
):
    window, rig = window
    monkeypatch.setattr(pygame.key, "ScancodeWrapper", lambda _: [has_latin] * 128)
    for letter, place in zip(
        "\u043a\u05e4\u03c3&[ü", ("R", "P", "S", "1", "LEFTBRACKET", "MINUS"), strict=True
    ):
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            post(kind, key=ord(letter), scancode=getattr(pygame, "KSCAN_" + place))
        assert window.step(100)
    assert (rig.played, window.fullscreen) == (played, False)


def test_enter_says_yes_but_not_while_it_is_held_down(window):
    window, rig = window
    rig.tap("RP")
    rig.tap("H" + "P" * 6 + "SPP")
    tap(window, *[pygame.K_RETURN] * 6)
    assert (rig.shows("Erase everything", "Yes"), rig.game.totals.rounds) == (True, 2)
    window.step(1000)
    tap(window, pygame.K_RETURN)
    assert rig.game.totals.rounds == 0


@pytest.mark.parametrize("by_mouse", [True, False])
def test_a_hold_opens_the_menu(window, by_mouse):
    window, rig = window
    if by_mouse:
        post(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=window.buttons[1].center)
    else:
        post(pygame.KEYDOWN, key=pygame.K_p)
    window.step(800)
    assert drawn(window).shows("> Brain")
    assert rig.played == ""


def test_closing_it_or_escape_ends_the_game(window):
    window, _ = window
    post(pygame.QUIT)
    assert not window.step(10)
    post(pygame.KEYDOWN, key=pygame.K_ESCAPE)
    assert not window.step(10)


@pytest.mark.parametrize("window", ["feather-reverse-tft"], indirect=True)
def test_the_digits_agree_with_the_marks_on_the_screen(window):
    window, rig = window
    assert rig.shows("1:Paper")
    tap(window, pygame.K_1, pygame.K_0, pygame.K_2)
    assert rig.played == "PRS"


def test_arrows_and_enter_are_buttons_and_h_opens_the_menu(window):
    window, rig = window
    tap(window, pygame.K_LEFT, pygame.K_DOWN, pygame.K_RIGHT, pygame.K_RETURN, pygame.K_h)
    for _ in range(4):
        window.step(250)
    assert rig.played == "RPSS"
    assert drawn(window).shows("Back", "Next", "OK")
    assert rig.bench.closed == [False, False, False]


@pytest.mark.parametrize("size", [(1920, 1080), (700, 1200), (300, 200), (1, 1)])
def test_it_fills_a_window_of_any_size(window, size):
    window, rig = window
    whole = pygame.display.set_mode(size).get_rect()
    window.step(10)
    if size != (1, 1):
        assert all(whole.contains(part) for part in (window.screen, *window.buttons))
        assert window.screen.width == 2 * window.screen.height > 0.6 * whole.width
        post(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=window.buttons[2].center)
        post(pygame.MOUSEBUTTONUP, button=pygame.BUTTON_LEFT, pos=(0, 0))
        window.step(10)
        assert rig.played == "S"


def test_f_fills_the_screen_and_escape_goes_back(window):
    window, _ = window
    small = window.surface.get_size()
    tap(window, pygame.K_f)
    assert window.surface.get_size() == pygame.display.get_desktop_sizes()[0] != small
    tap(window, pygame.K_ESCAPE)
    assert window.surface.get_size() == small


def test_up_goes_up_in_a_list_and_does_nothing_elsewhere(window):
    window, rig = window
    tap(window, pygame.K_UP)
    rig.tap("H")
    tap(window, pygame.K_UP)
    assert drawn(window).shows("> More")
    tap(window, pygame.K_UP)
    assert drawn(window).shows("> Open hand")
    assert rig.played == ""


@pytest.mark.parametrize("exhibit", [True, False])
def test_an_exhibit_does_not_name_the_owners_keys(window, monkeypatch, exhibit):
    written = []
    monkeypatch.setattr(Case, "_write", lambda _, surface, text, *place: written.append(text))
    Window(Controls(Rig(settings=b"RPS_EXHIBIT = on" * exhibit))).step(10)
    assert "Arrows" in written[-1]
    assert [key in written[-1] for key in ("H:", "F:", "Q:")] == [not exhibit] * 3


@pytest.mark.parametrize("fullscreen", [False, True])
def test_escape_goes_back_in_a_menu(window, fullscreen):
    window, rig = window
    tap(window, *[pygame.K_f] * fullscreen)
    rig.open("Match length")
    tap(window, pygame.K_ESCAPE)
    assert rig.shows("> Match length")
    tap(window, pygame.K_ESCAPE, pygame.K_r)
    assert (rig.played, window.fullscreen) == ("R", fullscreen)


def test_a_name_is_simply_typed(window):
    window, rig = window
    rig.open("Players")
    while not rig.shows("> Add a name"):
        rig.tap("P")
    tap(window, pygame.K_RETURN)
    for letter in "qfs":
        post(pygame.KEYDOWN, key=ord(letter))
        post(pygame.TEXTINPUT, text=letter)
        post(pygame.KEYUP, key=ord(letter))
    assert window.step(250)
    tap(window, pygame.K_RETURN)
    assert (rig.game.player_name, rig.played, window.fullscreen) == ("QFS", "", False)
