"""Tones and NeoPixel bytes, as they leave the pins of real CircuitPython."""

import re

import pytest

from benchmarks import rig
from benchmarks.rig import BUZZER, PIXELS, flashed_pico, tap
from support.emulated import ROCK, started

FILES = {"settings.toml": rig.SOUND_AND_LIGHTS}
CLICK = [(1568, 12)]
TUNES = {
    "draw": [(659, 60), (659, 60)],
    "win": [(784, 70), (1175, 110)],
    "loss": [(466, 70), (349, 110)],
}
RESULT_LIGHTS = {"draw": b"\x0c\x0c\x0c", "win": b"\x20\0\0", "loss": b"\0\x20\0"}  # Green first.


def test_each_result_has_its_tune_and_its_light_and_neither_comes_early():
    with flashed_pico(files=FILES) as pico:
        started(pico)
        unheard = set(TUNES)
        for _ in range(20):
            tones, writes = len(pico.tones(BUZZER)), len(pico.pixel_writes(PIXELS))
            released = pico.ms + 150
            result = re.search(r"result=(\w+)", pico.press(ROCK, hold=150, after=600))[1]
            heard, notes = pico.tones(BUZZER)[tones:], CLICK + TUNES[result]
            # The chip's clock divider is coarse: its nearest to 1568 Hz is 1606.
            assert [tone.hertz for tone in heard] == pytest.approx([n[0] for n in notes], rel=0.025)
            for tone, (_, length) in zip(heard, notes, strict=True):
                assert length - 7 < tone.length < length + 35  # Whole cycles; the loop may be busy.
            [write] = pico.pixel_writes(PIXELS)[writes:]
            assert heard[0].ms < released < min(heard[1].ms, write.ms)
            assert (len(write.data), write.data[15:21]) == (36, 2 * RESULT_LIGHTS[result])
            unheard.discard(result)
            if not unheard:
                break
        assert not unheard


def test_no_tone_sticks_through_a_rewrite_ctrl_c_or_sleep_and_it_can_be_turned_off():
    files = {"settings.toml": rig.SOUND_AND_LIGHTS + b"RPS_SLEEP_SECONDS = 5\n"}
    with flashed_pico(files=files, nvm=rig.cramped(rig.used_memory("classic"), 32)) as pico:
        started(pico)
        began = pico.ms
        tap(pico, "RPS" * 6, 100)
        assert any(step.kind == "erase" and step.ms > began for step in pico.flash_operations())
        pico.run(5500)
        assert pico.pixel_writes(PIXELS)[-1].data == bytes(36)
        tap(pico, "RR", 80)
        pico.write("\x03")
        pico.run(1000, "Press any key")
        pico.run(1000)
        assert len(pico.tones(BUZZER)) > 6
        assert max(tone.length for tone in pico.tones(BUZZER)) < 150
        assert pico.pixel_writes(PIXELS)[-1].data == bytes(36)

        pico.write("\x04")
        started(pico)
        rig.open_item(pico, "Turn sound off")
        pico.power_cycle()
        started(pico)
        assert "round=" in tap(pico, "R", 400)
        assert pico.tones(BUZZER) == []


def test_a_buzzer_that_conducts_when_low_an_rgbw_strip_and_a_normally_closed_button():
    settings = b'RPS_BUZZER_ACTIVE = "low"\nRPS_PIXELS_ORDER = "RGBW"\nRPS_SLEEP_SECONDS = 5\n'
    settings += b'RPS_ROCK_CONTACT = "closed"\n'
    with flashed_pico(files={"settings.toml": rig.SOUND_AND_LIGHTS + settings}) as pico:
        pico.pin(ROCK, 0)
        started(pico)
        pico.pin(ROCK, None)
        pico.run(150)
        pico.pin(ROCK, 0)
        result = re.search(r"player=R .* result=(\w+)", pico.run(600))[1]
        heard = [tone.hertz for tone in pico.tones(BUZZER)]
        assert heard == pytest.approx([note[0] for note in CLICK + TUNES[result]], rel=0.025)
        green, red, blue = RESULT_LIGHTS[result]
        assert pico.pixel_writes(PIXELS)[-1].data[20:28] == 2 * bytes((red, green, blue, 0))
        for _ in range(12):  # On into sleep.
            pico.run(499)
            assert pico.output(BUZZER) is True
        assert pico.pixel_writes(PIXELS)[-1].data == bytes(48)


def test_a_buzzer_on_the_backlights_pwm_slice_is_named():
    files = {"settings.toml": b'RPS_BUZZER_PIN = "GP21"\n'}
    with flashed_pico("pico-display", files=files, panel="st7789") as pico:
        assert "shares a timer (PWM slice) with the backlight." in started(pico)
