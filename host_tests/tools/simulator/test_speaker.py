import itertools
from array import array

import pytest

from rps_tools.common import builds
from rps_tools.simulator.sdl import pygame
from rps_tools.simulator.speaker import Speaker, wave
from rps_tools.simulator.workbench import Workbench


@pytest.fixture
def bench():
    bench = Workbench(builds.load("pico-ssd1306"), bytearray())
    bench.tones += [(5000, "GP2", 440), (5050, "GP2", 880), (5080, "GP2", 0)]
    return bench


@pytest.mark.parametrize("hertz", [131, 440, 2093])
def test_the_wave_has_the_tones_pitch(hertz):
    samples = array("h", wave(hertz))
    cycles = len(list(itertools.groupby(samples))) / 2
    assert cycles * 44_100 / len(samples) == pytest.approx(hertz, rel=0.001)


def test_tones_that_were_simulated_in_one_leap_keep_their_lengths(bench, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    speaker, heard = Speaker(), []
    for _ in range(30):
        speaker.play(bench, 10)
        channel = pygame.mixer.Channel(0)
        heard += [channel.get_sound().get_raw()] if channel.get_busy() else []
    speaker.close()
    assert heard == [wave(440)] * 5 + [wave(880)] * 3


def test_with_no_audio_device_it_is_silent(bench, monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none at all")
    Speaker().play(bench, 1000)
    assert (pygame.mixer.get_init(), bench.tones, *capfd.readouterr()) == (None, [], "", "")
