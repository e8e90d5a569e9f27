"""The game on each board's own CircuitPython, judged against the simulator."""

import re

import pytest

from benchmarks.rig import READY, flashed_pico, players
from support.emulated import BOOT_MS, EVERY_BOARD, MACROPAD, saved, started, wiring
from support.rig import Rig

# The MacroPad's own pins.
SPEAKER_ENABLE, SPEAKER, KEY_LIGHTS = 14, 16, 19
OTHER_KEYS = range(4, 13)


def lit(image):
    return image.convert("L").point(lambda level: 255 * (level > 0)).tobytes()


@pytest.mark.boards(*EVERY_BOARD)
def test_it_draws_the_simulators_pixels_takes_each_button_and_remembers():
    build, buttons = wiring()
    twin = Rig(build)
    with flashed_pico(build) as pico:
        pico.run(BOOT_MS, READY)
        assert lit(pico.screen()) == lit(twin.bench.screen())
        pico.run(400)
        for move, gpio in enumerate(buttons):
            line = pico.press(gpio, after=190)  # Before anything moves.
            twin.game.move = "RPS".index(re.search("machine=(.)", line)[1])
            twin.press(move, then_ms=100)
            assert line == twin.console.splitlines(keepends=True)[-1]
            assert lit(pico.screen()) == lit(twin.bench.screen())
            pico.run(1000)
            twin.run(1000)
        pico.press(buttons[0], hold=750, after=1200)
        twin.tap("H")
        assert lit(pico.screen()) == lit(twin.bench.screen())

        pico.power_cycle()
        assert "ready brain=classic rounds=3\n" in started(pico)
        assert "round=4 player=P" in pico.press(buttons[1], after=400)
        assert saved(pico).totals.rounds == 4
        assert "Traceback" not in pico.console


@pytest.mark.boards(MACROPAD)
def test_a_macropad_sounds_and_lights_its_keys_with_no_settings_and_rests_when_asleep():
    build, buttons = wiring()
    tunes = {"draw": [659, 659], "win": [784, 1175], "loss": [466, 349]}
    lights = {"draw": b"\x0c\x0c\x0c", "win": b"\x20\0\0", "loss": b"\0\x20\0"}  # Green first.
    with flashed_pico(build, {"settings.toml": b"RPS_SLEEP_SECONDS = 5\n"}) as pico:
        started(pico)
        assert pico.output(SPEAKER_ENABLE)
        for gpio in buttons:
            earlier = len(pico.tones(SPEAKER))
            result = re.search(r"result=(\w+)", pico.press(gpio, hold=150, after=600))[1]
            _click, *tune = pico.tones(SPEAKER)[earlier:]
            assert [tone.hertz for tone in tune] == pytest.approx(tunes[result], rel=0.025)
            data = pico.pixel_writes(KEY_LIGHTS)[-1].data
            keys = [data[start : start + 3] for start in range(0, len(data), 3)]
            assert len(keys) == 12
            assert len({*keys[:3], bytes(3)}) == 4  # The three that play have a colour each.
            assert keys[7] == lights[result]  # The middle of the other nine.
        assert players("".join(pico.press(gpio) for gpio in OTHER_KEYS)) == []

        pico.run(5500)
        assert pico.screen().getbbox() is None
        assert pico.pixel_writes(KEY_LIGHTS)[-1].data == bytes(36)
        assert not pico.output(SPEAKER_ENABLE)
