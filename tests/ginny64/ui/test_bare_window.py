"""The bare C64 in the real window, running a small program that notes every key it is given."""

import numpy as np
import pygame
import pytest

from emu import C64
from ginny64.ui.bare_window import BareWindow, run_window
from ginny64.ui.machine_sound import MachineSound
from ginny64.ui.sound import SAMPLE_RATE
from tests.ginny64 import host

# $C000: JSR GETIN; BEQ $C000; LDX $FB; STA $C100,X; INC $FB; JMP $C000
KEY_LOGGER = bytes.fromhex("00c0 20e4ff f0fb a6fb 9d00c1 e6fb 4c00c0")
NOTE = [(0x18, 15), (0x01, 0x1D), (0x06, 0xF0), (0x04, 0x11)]


@pytest.fixture
def c64(monkeypatch):
    host.use_any_display(monkeypatch)
    machine = C64()
    machine.load(KEY_LOGGER)
    machine.ram[0xFB] = 0
    return machine


@pytest.fixture
def typed(c64):
    """Runs the window for a while, and gives all that the program has read."""
    with BareWindow(c64, "Keys") as window:

        def run(frames=60):
            for _ in range(frames):
                window.step()
            return bytes(c64.ram[0xC100 : 0xC100 + c64.ram[0xFB]])

        yield run


def test_presses_shorter_than_a_frame_all_arrive(typed):
    host.tap(*"hello", "left", "f1", "enter")
    assert typed() == b"HELLO\x9d\x85\r"


def test_overlapping_presses_arrive_in_order(typed):
    for kind, name in [
        (pygame.KEYDOWN, "w"),
        (pygame.KEYDOWN, "o"),
        (pygame.KEYUP, "w"),
        (pygame.KEYUP, "o"),
    ]:
        host.key_event(kind, name)
    assert typed() == b"WO"


def test_a_key_gives_the_character_of_the_hosts_layout(typed):
    for text in ("@", '"', "2", "W"):
        host.key_event(pygame.KEYDOWN, "shift")
        host.key_event(pygame.KEYDOWN, "2", text)
        host.key_event(pygame.KEYUP, "shift")
        host.key_event(pygame.KEYUP, "2")
    host.tap("'", "ß")
    assert typed(90).replace(b"W", b"") == b"@\"2\xd7'"


def test_losing_focus_releases_a_repeating_key(typed):
    host.key_event(pygame.KEYDOWN, "down")
    assert len(typed()) > 1
    host.post(pygame.WINDOWFOCUSLOST)
    assert typed(5) == typed()


def test_the_arrows_can_be_a_joystick(typed, c64):
    host.tap("page-down")
    host.key_event(pygame.KEYDOWN, "up")
    host.key_event(pygame.KEYDOWN, "ctrl")
    assert typed(5) == b""
    c64.memory[0xDC00] = 0xFF
    assert c64.memory[0xDC00] & 0x1F == 0b01110


def test_the_window_closes_when_the_caller_has_no_more_frames(c64):
    frames = [[], [], None]
    run_window(c64, "Short", lambda: frames.pop(0))
    assert not frames


class Ear:
    audible = True

    def __init__(self):
        self.heard = []

    def stream(self, samples):
        self.heard.append(samples)


@pytest.mark.parametrize("speed", [1, 4])
def test_a_brisk_note_is_shorter_but_has_the_same_pitch(c64, speed):
    ear, start, frame = Ear(), c64.cycles, c64.cycles_per_frame
    sound = MachineSound(c64, ear)
    for number in range(1, 1 + 24 // speed):
        sound.play([(start, *write) for write in NOTE if number == 1], start + number * speed * frame)
    heard = np.concatenate(ear.heard)
    assert len(heard) == pytest.approx(24 / speed * frame / c64.clock_hz * SAMPLE_RATE, abs=1)
    pitch = np.abs(np.fft.rfft(heard - heard.mean())).argmax() * SAMPLE_RATE / len(heard)
    assert pitch == pytest.approx(0x1D00 * c64.clock_hz / 2**24, abs=10)


def test_a_note_in_a_skipped_stretch_is_never_heard(c64):
    ear, start = Ear(), c64.cycles
    sound = MachineSound(c64, ear)
    writes = [*((start, *write) for write in NOTE), (start + 500_000, 0x04, 0x10)]
    for number in range(10):
        sound.play(writes if number == 0 else [], start + 1_000_000 + number * c64.cycles_per_frame)
    waves = np.diff(np.sign(np.concatenate(ear.heard))) > 0
    assert waves.sum() < 10  # the note would make 90; turning the volume up makes a thump
