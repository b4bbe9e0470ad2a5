"""`C64`, the one class through which the machine is used."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from emu import drive, marks, petscii
from emu.autostart import autostart, explain_jam
from emu.bus import Bus
from emu.callbacks import Callbacks, Handle
from emu.compiled import is_compiled, warn_if_uncompiled
from emu.coverage import Coverage
from emu.cpu import Cpu
from emu.errors import InputError
from emu.files import StrPath, write_atomic
from emu.keyboard import Joystick, Key, keys_for
from emu.machine import Machine
from emu.media import Medium, Program, open_medium, read_medium
from emu.roms import Roms, find_roms
from emu.snapshot import Snapshots
from emu.standards import Standard, standard_named
from emu.stops import Stop
from emu.views import Memory, Registers, SidLog, checked

if TYPE_CHECKING:
    from emu.picture import Camera, Frame
    from emu.trace import Step

_PATIENCE = 100_000_000  # the default limit of a run that waits for something: about 100 s of C64 time
_ROM_PLACES = {
    "basic": slice(0x1A000, 0x1C000),
    "chargen": slice(0x1D000, 0x1E000),
    "kernal": slice(0x1E000, 0x20000),
}
_NEW_CIAS = {"6526": False, "8521": True}
_STOPS = {stop.value: stop for stop in Stop}


class C64:
    """A Commodore 64, just switched on.

    `standard` is "pal" or "ntsc"; `cpu` is "cycle" or "py65"; `cia` is "6526" or the newer "8521".
    `roms` is a `Roms`, a folder, or None for `find_roms()`. `skip=False` runs idle and delay loops
    instruction by instruction, which changes nothing but the speed.

    >>> c64 = C64()
    >>> c64.load(bytes.fromhex("00c0 a907 8d20d0 4c05c0"))  # at $C000: LDA #7, STA $D020, JMP *
    >>> c64.run_until(0xC005)
    <Stop.BREAKPOINT: 2>
    >>> c64.cpu.a, int(c64.frame()[0, 0])
    (7, 7)
    """

    def __init__(
        self,
        standard: str = "pal",
        cpu: str = "cycle",
        cia: str = "6526",
        roms: Roms | StrPath | None = None,
        skip: bool = True,
    ) -> None:
        if cia not in _NEW_CIAS:
            raise InputError(f"unknown CIA {cia!r}: choose 6526 or 8521")
        warn_if_uncompiled()
        self.standard: Standard = standard_named(standard)
        self._bus = Bus(self.standard, _NEW_CIAS[cia])
        self._cpu = _cpu_named(cpu)(self._bus)
        self._callbacks = Callbacks(self._bus)
        self._machine = Machine(self._bus, self._cpu, self._callbacks)
        self._machine.skips = skip
        self._snapshots = Snapshots(self._machine, self.standard, _NEW_CIAS[cia])
        self._running = False
        self._drive: Handle | None = None
        self._slice = 20_000_000 if is_compiled() else 100_000  # cycles between chances for Ctrl-C

        self._roms = roms if isinstance(roms, Roms) else find_roms(roms)
        for name, place in _ROM_PLACES.items():
            self._bus.memory_owner[place] = getattr(self._roms, name)
        self._cpu.pc = int.from_bytes(self._roms.kernal[-4:-2], "little")
        self._power_on = self._snapshots.save()

        self.cpu = Registers(self._cpu)
        self.memory = Memory(self._bus)
        self.ram: memoryview = self._bus.ram[:]
        self.colour_ram: memoryview = self._bus.colour_ram[:]
        self.sid_log = SidLog(self._bus)
        self.coverage = Coverage(self._machine)

    def __repr__(self) -> str:
        return f"<C64 {self.standard.name} at cycle {self.cycles:,}, pc ${self.cpu.pc:04X}>"

    @property
    def cycles(self) -> int:
        """Cycles since it was switched on. In a watchpoint, the number of the cycle of the access."""
        return self._bus.now

    @property
    def cycles_skipped(self) -> int:
        """How many cycles this object has skipped rather than executed."""
        return self._machine.skipper.skipped

    @property
    def clock_hz(self) -> int:
        return self.standard.clock_hz

    @property
    def cycles_per_frame(self) -> int:
        return self.standard.cycles_per_frame

    @property
    def roms(self) -> Roms:
        """The ROMs now in the machine: those it was made with, or those of a restored snapshot."""
        present = {name: self._bus.memory_owner[place] for name, place in _ROM_PLACES.items()}
        if all(getattr(self._roms, name) == data for name, data in present.items()):
            return self._roms
        return Roms(**{name: bytes(data) for name, data in present.items()}, source="a snapshot")

    # Programs and state

    def reset(self) -> None:
        """Switch off and on. Callbacks and coverage stay."""
        self.restore(self._power_on)
        self._machine.broke_at = -1

    def load(self, program: Program | bytes | StrPath, start: int | None = None) -> None:
        """Reset, boot, load a program, and stop at its first instruction: `start`, or as its SYS line says.

        A file's image or folder is mounted, so that the program can LOAD its other parts. No callback is
        called, and no breakpoint stops the machine, during the boot.
        """
        home: Medium | Path | None = None
        if isinstance(program, bytes | bytearray | memoryview):
            medium = read_medium(bytes(program))
            home, program = (medium if len(medium.files) > 1 else None), medium.program()
        elif not isinstance(program, Program):
            medium = open_medium(program)
            home, program = drive.home_of(program, medium), medium.program()
        self.reset()
        with self._callbacks.suspended():
            autostart(self, program, start)
        self.mount(home)

    def mount(self, source: Medium | StrPath | None) -> None:
        """Put an image or a folder in drive 8 for the KERNAL's LOAD, or empty the drive with None."""
        if source is not None and not isinstance(source, Medium):
            source = Path(source).absolute() if Path(source).is_dir() else open_medium(source)
        if self._drive is not None:
            self._drive.remove()
        self._drive = None if source is None else drive.mount(self, source)

    def snapshot(self) -> bytes:
        """The whole state, with the ROMs, held keys and queued keys."""
        if self._callbacks.in_watchpoint:
            raise RuntimeError("a snapshot cannot be taken in mid-instruction: stop() the machine first")
        return self._snapshots.save()

    def restore(self, snapshot: bytes) -> None:
        """Go back to a snapshot. Callbacks and coverage stay; the SID log is emptied."""
        self._refuse_if_running()
        self._snapshots.restore(snapshot)
        self._machine.hooked_at = -1
        self._machine.pass_breakpoint()

    # Running

    def run(self, cycles: int) -> Stop:
        """Run for `cycles`, and on to the end of the instruction then in progress."""
        return self._run_to(self._bus.now + cycles)

    def run_frames(self, frames: int = 1) -> Stop:
        """Run until the beam has come to line 0 `frames` times."""
        return self._run_to((self._bus.now // self.cycles_per_frame + frames) * self.cycles_per_frame)

    def step(self) -> Stop:
        """Execute one instruction, or enter one interrupt."""
        self._machine.pass_breakpoint()
        return self.run(1)

    def run_until(
        self, goal: int | Callable[[], object], max_cycles: int = _PATIENCE, every: int | None = None
    ) -> Stop:
        """Run until the CPU reaches an address (`Stop.BREAKPOINT`) or a function is true (`Stop.CONDITION`).

        The function is tried once a frame, or `every` so many cycles: 1 is after each instruction.
        """
        if not callable(goal):
            with self.add_breakpoint(goal):
                return self.run(max_cycles)
        end = self._bus.now + max_cycles
        interval = self.cycles_per_frame if every is None else max(every, 1)
        while not goal():
            if self._bus.now >= end:
                return Stop.CYCLES
            stop = self._run_to(min(self._bus.now + interval, end))
            if stop is not Stop.CYCLES:
                return stop
        return Stop.CONDITION

    def run_until_key_wanted(self, max_cycles: int = _PATIENCE) -> Stop:
        """Run until every queued key has been taken and the program wants another."""
        return self._run_to(self._bus.now + max_cycles, stops_for_key=True)

    def stop(self) -> None:
        """From a callback, end the run: a hook before its instruction, a watchpoint after it."""
        self._machine.request_stop()

    def _run_to(self, end: int, stops_for_key: bool = False) -> Stop:
        self._refuse_if_running()
        bus, machine = self._bus, self._machine
        self._running = True
        try:
            while True:
                machine.traces = self._callbacks.traces
                stop = _STOPS[machine.run(max(min(end, bus.now + self._slice), 0), stops_for_key)]
                if stop is not Stop.CYCLES or bus.now >= end:
                    return stop
                bus.settle()  # so that no chip ever has far to catch up
        finally:
            self._running = False

    def _refuse_if_running(self) -> None:
        if self._running:
            raise RuntimeError("a callback cannot run, reset or restore the machine: stop() it first")

    # Callbacks

    def add_breakpoint(self, address: int) -> Handle:
        """Stop any run before the instruction at `address`."""
        return self._callbacks.add([marks.BREAKPOINT], address, self.stop)

    def add_hook(self, address: int, function: Callable[[], object]) -> Handle:
        """Call `function()` before the instruction at `address`. It may change memory, registers and PC."""
        return self._callbacks.add([marks.HOOK], address, function)

    def add_watchpoint(
        self,
        address: int | range,
        function: Callable[[int, int], object],
        read: bool = False,
        write: bool = True,
    ) -> Handle:
        """Call `function(address, value)` at each of the CPU's accesses, dummy ones too, before any store."""
        kinds = [marks.READ_WATCH] * bool(read) + [marks.WRITE_WATCH] * bool(write)
        return self._callbacks.add(kinds, address, function)

    def add_trace(self, function: Callable[[Step], object]) -> Handle:
        """Call `function(step)` before every instruction; `print` will do. Nothing is skipped meanwhile."""
        from emu.trace import Step

        def report() -> None:
            cpu = self._cpu
            code = bytes(self._bus.peek(cpu.pc + offset) for offset in range(3))
            function(Step(self.cycles, cpu.pc, code, cpu.a, cpu.x, cpu.y, cpu.sp, cpu.p))

        self._machine.traces = True
        return self._callbacks.add_trace(report)

    # Input

    def key_down(self, key: Key) -> None:
        self._set_key(Key(key), True)

    def key_up(self, key: Key) -> None:
        self._set_key(Key(key), False)

    def release_keys(self) -> None:
        """Let go of every key held with `key_down`."""
        self._bus.matrix.held = [0] * 8
        self.key_up(Key.RESTORE)

    def _set_key(self, key: Key, down: bool) -> None:
        matrix = self._bus.matrix
        if key is Key.RESTORE:
            if down and not matrix.restore_held:
                self.raise_nmi()
            matrix.restore_held = down
        else:
            held = matrix.held
            line, bit = key >> 3, 1 << (key & 7)
            held[line] = held[line] | bit if down else held[line] & ~bit
            matrix.held = held

    def set_joystick(self, port: int, switches: Joystick) -> None:
        """Hold the joystick in port 1 or 2, as in `Joystick.UP | Joystick.FIRE`, until it is set again."""
        if port not in (1, 2):
            raise InputError(f"the joystick ports are 1 and 2, not {port}")
        joysticks = self._bus.matrix.joysticks
        joysticks[port - 1] = checked(switches, 0x1F, "a joystick's switches")
        self._bus.matrix.joysticks = joysticks

    def set_irq(self, low: bool) -> None:
        """Hold the IRQ line low, as a cartridge might, or let it go."""
        self._bus.hold_lines(bool(low), self._bus.nmi_held)

    def set_nmi(self, low: bool) -> None:
        """Hold the NMI line low, or let it go. The CPU answers its fall."""
        self._bus.hold_lines(self._bus.irq_held, bool(low))

    def raise_nmi(self) -> None:
        """Pulse the NMI line, as the RESTORE key does."""
        held = self._bus.nmi_held
        self.set_nmi(True)
        self.set_nmi(held)

    def queue_keys(self, codes: bytes) -> None:
        """Have PETSCII codes typed on the keyboard, each when the running program wants a key."""
        for *modifiers, key in [keys_for(code) for code in codes]:
            self._machine.typist.add(key, modifiers[0] if modifiers else None)

    @property
    def keys_pending(self) -> int:
        """How many queued keys the program has yet to take."""
        return len(self._machine.typist.queue) // 2

    def clear_keys(self) -> None:
        """Forget the queued keys. One that is already in the KERNAL's buffer stays there."""
        self._machine.typist.clear()

    def type(self, text: str, max_cycles: int = _PATIENCE) -> Stop:
        """Type text, in which `{f1}` names a key, and run until the program has taken it (`Stop.CONDITION`).

        A breakpoint or a callback may end the run sooner. It is an error if the program takes no more keys.
        """
        self.queue_keys(petscii.from_text(text))
        stop = self.run_until(lambda: not self.keys_pending, max_cycles)
        if stop in (Stop.CYCLES, Stop.JAM) and self.keys_pending:
            cause = explain_jam(self) if stop is Stop.JAM else f"{max_cycles:,} cycles have passed"
            raise InputError(f"the program has not taken {self.keys_pending} of the keys: {cause}")
        return stop

    # The screen

    def screen_codes(self) -> bytes:
        """The 1,000 bytes that the VIC-II takes for the screen, wherever it has been moved."""
        return self._bus.vic.screen_codes()

    def screen_text(self) -> str:
        """The screen as 25 lines, without trailing spaces, read as the ROM's character sets."""
        codes, registers = self.screen_codes(), self._bus.vic.registers
        if registers[0x11] & 0x40:  # in extended colour, the top bits pick the background
            codes = bytes(code & 0x3F for code in codes)
        text = petscii.screen_to_text(codes, lower_case=bool(registers[0x18] & 0x02))
        return "\n".join(text[start : start + 40].rstrip() for start in range(0, 1000, 40))

    def frame(self) -> Frame:
        """The picture now, with its border and raster splits: rows of indexes into `emu.palette.PALETTE`."""
        return self._camera.still()

    def capture_frame(self) -> Frame:
        """Run through the next whole frame, drawing with the beam: right even if memory changes under it."""
        return self._camera.film(lambda cycle: self._run_to(cycle) is Stop.CYCLES)

    def screenshot(self, path: StrPath, scale: int = 2) -> None:
        """Save `frame()` as a PNG."""
        from emu.picture import to_png

        write_atomic(path, to_png(self.frame(), scale))

    @cached_property
    def _camera(self) -> Camera:
        from emu.picture import Camera  # numpy is slow to import

        return Camera(self._bus, self.standard)


def _cpu_named(name: str) -> type[Cpu]:
    if name == "cycle":
        return Cpu
    if name == "py65":
        from emu.py65_cpu import Py65Cpu

        return Py65Cpu
    raise InputError(f"unknown CPU {name!r}: choose cycle or py65")
