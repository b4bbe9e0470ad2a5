"""`Core`: the chips and the run loop. The other parts of `C64` are built on it."""

import math
from collections.abc import Callable

from emu.bus import marks
from emu.bus.bus import Bus
from emu.cpu.cpu import Cpu
from emu.model import Model, one_of
from emu.run.callbacks import Callbacks, Handle
from emu.run.coverage import Coverage
from emu.run.machine import Machine
from emu.run.snapshot import Snapshots
from emu.run.stops import Stop
from emu.run.views import Memory, Registers, SidLog, checked, whole
from emu.standards import Standard
from ginny64_base.compiled import is_compiled, warn_if_uncompiled
from ginny64_base.errors import BusyError, InputError

MAX_CYCLES = 100_000_000  # the default limit of a run that waits for something: about 100 s of C64 time
CPUS = ("cycle", "py65", "both")
_FOR_EVER = 1 << 60
_STOPS = {stop.value: stop for stop in Stop}


class Core:
    def __init__(self, model: Model, cpu: str, skip: bool) -> None:
        warn_if_uncompiled()
        self.model = model
        self.standard: Standard = model.standard
        self._bus = Bus.of(model)
        cpu = one_of(cpu, CPUS, "CPU")
        self._cpu = _cpu_named(cpu)(self._bus)
        self._callbacks = Callbacks(self._bus)
        self._machine = Machine(self._bus, self._cpu, self._callbacks)
        self._machine.skips = skip
        self._callbacks.attach(self._machine)
        if cpu == "both":
            from emu.run.lock_step import LockStep

            self._machine.lock_step = LockStep(self._bus, self._cpu).step
        self._snapshots = Snapshots(self._machine, model.standard, model.cia == "8521", model)
        self._running = False
        self._run_slice: Callable[[int, bool], int] = self._machine.run  # a timeline puts itself here
        self._slice = 20_000_000 if is_compiled() else 100_000  # cycles between chances for Ctrl-C

        self.cpu = Registers(self._cpu)
        self.memory = Memory(self._bus, self._address)
        self.ram: memoryview = self._bus.ram[:]
        self.colour_ram: memoryview = self._bus.colour_ram[:]
        self.sid_log = SidLog(self._bus, model.standard.clock_hz)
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

    # Snapshots

    def snapshot(self) -> bytes:
        """The whole state, with the ROMs, held keys and queued keys."""
        if self._callbacks.in_watchpoint:
            raise BusyError("a snapshot cannot be taken in mid-instruction: stop() the machine first")
        if self._bus.now > (last := self._bus.limits()["now"]):  # it could not be restored
            raise InputError(f"no snapshot can be taken after cycle {last:,}")
        return self._snapshots.save()

    def restore(self, snapshot: bytes) -> None:
        """Go back to a snapshot. Callbacks and coverage stay; the SID log and `printed` are emptied."""
        self._refuse_if_running()
        self._snapshots.restore(snapshot)
        self._restored()

    def _restored(self) -> None:
        self._machine.restored()
        self.sid_log._start_afresh()

    # Running

    def run(self, cycles: int) -> Stop:
        """Run for `cycles`, and on to the end of the instruction then in progress."""
        return self._run_to(self._bus.now + count_of(cycles, "cycles"))

    def run_frames(self, frames: int = 1) -> Stop:
        """Run until the beam has come to line 0 `frames` times."""
        length = self.cycles_per_frame
        frames = frames if isinstance(frames, float) else whole(frames, "frames")
        return self._run_to(self._bus.now // length * length + count_of(frames * length, "frames"))

    def step(self) -> Stop:
        """Execute one instruction, or enter one interrupt."""
        self._machine.pass_breakpoint()
        return self.run(1)

    def run_until(
        self, goal: int | str | Callable[[], object], max_cycles: int = MAX_CYCLES, every: int | None = None
    ) -> Stop:
        """Run until the CPU reaches an address (`Stop.BREAKPOINT`) or a function is true (`Stop.CONDITION`).

        The function is tried once a frame, or `every` so many cycles: 1 is after each instruction.
        """
        max_cycles = count_of(max_cycles, "max_cycles")
        if not callable(goal):
            with self.add_breakpoint(goal):
                return self.run(max_cycles)
        end = self._bus.now + max_cycles
        interval = self.cycles_per_frame if every is None else max(count_of(every, "every"), 1)
        while not goal():
            if self._bus.now >= end:
                return Stop.CYCLES
            stop = self._run_to(min(self._bus.now + interval, end))
            if stop is not Stop.CYCLES:
                return stop
        return Stop.CONDITION

    def run_until_key_wanted(self, max_cycles: int = MAX_CYCLES) -> Stop:
        """Run until every queued key has been taken and the program wants another."""
        return self._run_to(self._bus.now + count_of(max_cycles, "max_cycles"), stops_for_key=True)

    def stop(self) -> None:
        """From a callback, end the run: a hook before its instruction, a watchpoint after it."""
        self._machine.request_stop()

    def _run_to(self, end: int, stops_for_key: bool = False) -> Stop:
        self._refuse_if_running()
        bus = self._bus
        self._running = True
        try:
            while True:
                stop = _STOPS[self._run_slice(max(min(end, bus.now + self._slice), 0), stops_for_key)]
                if stop is not Stop.CYCLES or bus.now >= end:
                    return stop
                bus.settle()  # so that no chip ever has far to catch up
        finally:
            self._running = False

    def _refuse_if_running(self) -> None:
        if self._running:
            raise BusyError("a callback cannot run, reset or restore the machine: stop() it first")

    # Callbacks

    def add_breakpoint(self, address: int | str) -> Handle:
        """Stop any run before the instruction at `address`."""
        return self._callbacks.add([marks.BREAKPOINT], self._address(address), self.stop)

    def add_hook(self, address: int | str, function: Callable[[], object]) -> Handle:
        """Call `function()` before the instruction at `address`. It may change memory, registers and PC."""
        return self._callbacks.add([marks.HOOK], self._address(address), function)

    def add_watchpoint(
        self,
        address: int | str | range,
        function: Callable[[int, int], object],
        read: bool = False,
        write: bool = True,
    ) -> Handle:
        """Call `function(address, value)` at each of the CPU's accesses, dummy ones too, before any store."""
        kinds = [marks.READ_WATCH] * bool(read) + [marks.WRITE_WATCH] * bool(write)
        where = address if isinstance(address, range) else self._address(address)
        return self._callbacks.add(kinds, where, function)

    def _address(self, place: int | str) -> int:
        """`Debugging` adds labels."""
        return checked(whole(place, "an address"), 0xFFFF, "an address")  # type: ignore[arg-type]


def count_of(value: float, what: str) -> int:
    """A count of cycles from any kind of integer. A float, as seconds give, is rounded up."""
    if type(value) is int:
        return value
    if isinstance(value, float) and not math.isnan(value):
        return math.ceil(max(min(value, _FOR_EVER), 0))
    return whole(value, what)


def _cpu_named(name: str) -> type[Cpu]:
    if name != "py65":
        return Cpu
    from emu.cpu.py65_cpu import Py65Cpu

    return Py65Cpu
