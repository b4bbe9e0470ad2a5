"""Drawing a frame, which happens only when someone asks for one.

`Camera.still` shows the machine as it is now. A register that changed at least twice during the last
frame's time is taken to make a raster split, and its changes are played back where the beam met them;
every other register, and all memory, is shown with its present value.

`Camera.film` runs the machine and draws along with the beam, so it also shows what a program does to
memory in mid-frame, such as a multiplexer changing its sprite pointers.
"""

import io
from collections import Counter
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from emu.bus import Bus
from emu.errors import InputError
from emu.painter import Painter
from emu.palette import PALETTE
from emu.standards import PICTURE_WIDTH, Standard

Frame = NDArray[np.uint8]

MAX_SCALE = 16
_BANK_REGISTER = 0x3F


class Camera:
    def __init__(self, bus: Bus, standard: Standard) -> None:
        self._bus = bus
        self._standard = standard
        self._subject: object = None
        self._pixels = b""

    def still(self) -> Frame:
        frame = self._standard.cycles_per_frame
        self._bus.settle()
        changes = self._bus.vic.recent_changes(2 * frame)
        counts = Counter(register for age, register, _, _ in changes if age < frame)
        splits = [change for change in changes if counts[change[1]] > 1]
        subject = self._visible_state() if not splits else None
        if subject is None or subject != self._subject:
            self._subject = subject
            self._pixels = self._play_back(splits)
        return self._as_frame(self._pixels)

    def film(self, run_to: Callable[[int], bool]) -> Frame:
        """Draw the next whole frame. `run_to(cycle)` runs the machine, and says whether it got there."""
        bus, standard = self._bus, self._standard
        top = standard.first_visible_line * standard.cycles_per_line
        start = bus.now + (top - bus.now) % standard.cycles_per_frame
        painter = Painter(standard, bus.memory_owner)
        bus.settle()
        for name in painter.limits():
            setattr(painter, name, getattr(bus.vic, name))
        painter.resume(bus.now)
        end = start + standard.picture_height * standard.cycles_per_line
        while bus.now < end:
            since = bus.now
            arrived = run_to(since + 1)
            bus.settle()
            for age, register, _, value in bus.vic.recent_changes(bus.now - since - 1):
                painter.paint_until(min(bus.now - age, end))
                painter.write(register, value)
            painter.paint_until(min(bus.now, end))
            if not arrived:
                painter.paint_until(end)
                break
        return self._as_frame(painter.pixels)

    def _play_back(self, splits: list[tuple[int, int, int, int]]) -> bytes:
        frame = self._standard.cycles_per_frame
        now = self._bus.now % frame + 3 * frame
        registers = list(self._bus.vic.registers)
        for _, register, old, _ in reversed(splits):
            registers[register] = old
        painter = Painter(self._standard, self._bus.memory_owner)
        painter.registers = registers
        # Two unpainted frames bring the counters into step, and one more line fills the pipelines.
        first_painted = now - frame - self._standard.cycles_per_line
        for age, register, _, value in splits:
            painter.pass_until(min(now - age, first_painted))
            painter.paint_until(now - age)
            painter.write(register, value)
        painter.pass_until(first_painted)
        painter.paint_until(now)
        return bytes(painter.pixels)

    def _visible_state(self) -> object:
        """All that a picture without splits depends on, so that an unchanged one is not drawn twice."""
        registers = list(self._bus.vic.registers)
        memory = self._bus.memory_owner
        bank = (registers[_BANK_REGISTER] & 3) << 14
        first_page = bank + 0x400 if bank == 0 and self._shuns_low_memory(registers) else bank
        return registers, memory[first_page : bank + 0x4000], memory[0x10000:0x10400], memory[0x1D000:0x1E000]

    @staticmethod
    def _shuns_low_memory(registers: list[int]) -> bool:
        """Whether nothing shown comes from the first kilobyte, which the KERNAL never leaves in peace."""
        pointers = registers[0x18]
        graphics = pointers & (0x08 if registers[0x11] & 0x20 else 0x0E)
        return bool(pointers & 0xF0 and graphics and not registers[0x15])

    @staticmethod
    def _as_frame(pixels: bytes | bytearray) -> Frame:
        return np.frombuffer(pixels, np.uint8).reshape(-1, PICTURE_WIDTH).copy()


def to_png(frame: Frame, scale: int) -> bytes:
    from PIL import Image  # slow to import, and seldom needed

    if not 1 <= scale <= MAX_SCALE:
        raise InputError(f"a screenshot's scale must be from 1 to {MAX_SCALE}, not {scale}")
    image = Image.fromarray(frame.repeat(scale, axis=0).repeat(scale, axis=1))
    image.putpalette([channel for colour in PALETTE for channel in colour])
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()
