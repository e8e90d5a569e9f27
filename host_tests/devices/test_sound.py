from itertools import pairwise

import pytest

from rps_tools.simulator.pwm import PWMOut
from support.real_pins import BOARDS
from support.rig import Rig

PICO_PINS = BOARDS["raspberry_pi_pico"][1].split()


def notes(rig):
    """Hertz and milliseconds of each since the last call."""
    tones, rig.bench.tones = rig.bench.tones, []
    return [(hertz, end - start) for (start, _, hertz), (end, _, _) in pairwise(tones) if hertz]


def is_silent(rig):
    return not rig.bench.duty["SPEAKER"]


def assert_tune(heard, expected):
    assert [hertz for hertz, _ in heard] == [hertz for hertz, _ in expected]
    assert all(0 <= ms - due <= 2 for (_, ms), (_, due) in zip(heard, expected, strict=True))


@pytest.mark.parametrize(
    ("step", "tune"),
    [(0, [(659, 60), (659, 60)]), (1, [(784, 70), (1175, 110)]), (2, [(466, 70), (349, 110)])],
    ids=["draw", "win", "loss"],
)
def test_a_press_clicks_and_each_result_has_its_tune(step, tune):
    rig = Rig("macropad")
    rig.press((rig.game.move + step) % 3, then_ms=400)
    assert_tune(notes(rig), [(1568, 12), *tune])
    assert rig.bench.outputs["SPEAKER_ENABLE"]


@pytest.mark.parametrize(("beat", "last_note"), [(True, (1568, 300)), (False, (311, 340))])
def test_the_end_of_a_match_has_a_tune_that_is_played_to_its_end(beat, last_note):
    rig = Rig("macropad", settings=b"RPS_MATCH = 3")
    rig.finish_match(beat)
    rig.press(0)  # Its click must not cut the tune short.
    rig.run(800)
    assert_tune(notes(rig)[-1:], [last_note])


@pytest.mark.parametrize("board", ["wio-terminal", "m5stack-core", "pico-ssd1306"])
def test_built_in_speakers_and_an_added_buzzer_sound(board):
    added = {"settings": b'RPS_BUZZER_PIN = "GP2"', "pins": PICO_PINS} if "pico" in board else {}
    rig = Rig(board, **added)
    rig.tap("R")
    assert len(notes(rig)) == 3


def test_a_buzzer_on_a_pin_in_use_is_named_and_play_goes_on():
    rig = Rig(settings=b'RPS_BUZZER_PIN = "GP13"', pins=PICO_PINS)
    assert rig.reads('RPS_BUZZER_PIN cannot be "GP13". Using none.')
    rig.tap("WPR")
    assert rig.played == "R"


def test_it_can_be_turned_off_and_that_is_remembered():
    rig = Rig("macropad")
    rig.open("Turn sound off")
    rig = rig.power_cycle()
    rig.tap("RPS")
    assert notes(rig) == []
    rig.open("Turn sound off")
    rig.tap("R")
    assert notes(rig)


def test_no_tone_lasts_through_a_rewrite():
    rig, silent = Rig("macropad"), []
    rig.nvm.on_erase = lambda: silent.append(is_silent(rig))
    rig.fill_journal(1)
    rig.bouncy_tap("R", 0, length=8, bounces=0)  # So short that its click is still sounding.
    rig.run(100)
    assert silent == [True]


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_no_tone_lasts_through_a_fault_or_ctrl_c(monkeypatch, error):
    rig = Rig("macropad")
    rig.press(0, then_ms=20)
    assert not is_silent(rig)

    def fail():
        raise error

    monkeypatch.setattr(rig.machine.hardware.buttons, "poll", fail)
    if error is KeyboardInterrupt:
        with pytest.raises(error):
            rig.machine.run()
    else:
        rig.run(1)
    assert is_silent(rig)


def test_no_tone_lasts_through_a_lost_display():
    rig = Rig(settings=b'RPS_BUZZER_PIN = "GP2"\nRPS_MATCH = 3', pins=PICO_PINS)
    rig.finish_match()
    rig.bench.plug_display(False)
    rig.run(300)
    assert not rig.bench.duty["GP2"]


def test_the_amplifier_is_off_in_sleep():
    rig = Rig("macropad")
    rig.run(121_000)
    assert not rig.bench.outputs["SPEAKER_ENABLE"]


def test_no_sound_or_light_gives_the_move_away():
    shows = []
    for move in range(3):
        rig = Rig("macropad")
        rig.game.move = move
        rig.run(500)
        rig.bench.switch(1, True)
        rig.run(600)
        shows.append((rig.bench.tones, rig.bench.pixel_writes))
    assert all(shows[0])
    assert shows[0] == shows[1] == shows[2]


def test_a_buzzer_that_conducts_when_low_is_never_left_low(monkeypatch):
    duties, note_tone = [], PWMOut._note_tone
    monkeypatch.setattr(
        PWMOut, "_note_tone", lambda pwm: (duties.append(pwm.duty_cycle), note_tone(pwm))
    )
    rig = Rig(settings=b'RPS_BUZZER_PIN = "GP2"\nRPS_BUZZER_ACTIVE = "Low"', pins=PICO_PINS)
    rig.press(rig.game.move, then_ms=400)  # A draw's tune has a rest in it.
    assert_tune(notes(rig), [(1568, 12), (659, 60), (659, 60)])
    rig.run(121_000)
    rig.tap("R")
    rig.open("Turn sound off")
    rig.tap("R")
    rig.close()
    assert (set(duties), duties[-1]) == ({0x8000, 0xFFFF}, 0xFFFF)


@pytest.mark.parametrize(
    ("pin", "reason"),
    [
        *[(pin, "backlight") for pin in ("GP4", "GP5", "GP21")],
        *[(pin, "colour LED") for pin in ("GP9", "GP22")],
        ("GP20", None),  # The backlight's own pin is simply in use.
    ],
)
def test_a_buzzer_that_would_share_a_pwm_slice_is_named_as_such(pin, reason):
    rig = Rig("pico-display", settings=f'RPS_BUZZER_PIN = "{pin}"'.encode(), pins=PICO_PINS)
    why = f" That pin shares a timer (PWM slice) with the {reason}." if reason else ""
    assert f'RPS_BUZZER_PIN cannot be "{pin}". Using none.{why}\n' in rig.console
    assert rig.bench.can_dim


def test_the_tap_that_wakes_it_makes_no_sound():
    rig = Rig("macropad", settings=b"RPS_SLEEP_SECONDS = 5")
    rig.run(6000)
    notes(rig)
    rig.tap("R")
    assert notes(rig) == []
    rig.tap("R")
    assert notes(rig) != []


def test_match_point_adds_three_notes_to_each_rounds_tune():
    rig, heard = Rig("macropad", settings=b"RPS_MATCH = 3"), []
    for step in (1, 1, 0):
        rig.press((rig.game.move + step) % 3, then_ms=900)
        heard.append([hertz for hertz, _ in notes(rig)][3:])
    assert heard == [[], [880, 880, 1319], [880, 880, 1319]]
