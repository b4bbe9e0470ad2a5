"""Start a program as LOAD and RUN would, on our ROMs, Open ROMs or Commodore's.

Every BASIC reads its first line through the KERNAL's CHRIN, so that call marks the end of the boot.
Machine code is entered from there. If it ends with RTS it passes `RETURN_ADDRESS`, then reaches the
prompt: a breakpoint or hook on that address, with `has_returned`, tells that it has finished.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from emu.basic import BASIC_START, is_basic, sys_address
from emu.errors import InputError
from emu.media import Program

if TYPE_CHECKING:
    from emu import C64

#: SETTMO, the one KERNAL routine that does nothing on a C64.
RETURN_ADDRESS = 0xFFA2

_CHRIN = 0xFFCF
_BOOT_CYCLES = 10_000_000  # Commodore's ROMs take about two million
_STACK = 0x0100
_KEY_BUFFER, _KEYS_WAITING = 0x0277, 0xC6
_END_POINTERS = (0x2D, 0x2F, 0x31)  # where BASIC's variables, arrays and free memory start
_LOAD_END, _DEVICE, _FIRST_DRIVE = 0xAE, 0xBA, 8
_SYS_ADDRESS, _SYS_NUMBER = 0x14, 0x64
_BASIC_IN_ROM = (range(0xA000, 0xC000), range(0xE000, 0xE500))
_ADVICE = "give a folder of ROM files with --roms"


def autostart(c64: C64, program: Program, start: int | None = None) -> None:
    """Boot a machine that has just been reset, load `program`, and stop at its first instruction.

    It starts at `start`, or at the address in its SYS line, or, with no BASIC lines, where it loads.
    A program in BASIC is started with RUN instead, which needs a BASIC ROM.
    """
    if start is None:
        start = sys_address(program) if is_basic(program) else program.address
    if start is None and not c64.roms.has_basic:
        raise InputError(
            f"{program.name or 'the program'} is written in BASIC, which is not built in: {_ADVICE}"
        )
    if start is not None and not 0 <= start <= 0xFFFF:
        raise InputError(f"cannot start at {start}: addresses run from 0 to 65535")
    _boot(c64)
    _load(c64, program)
    if start is None:
        _type_run(c64)
    else:
        _call(c64, start)


def has_returned(c64: C64) -> bool:
    """Whether the CPU stands at `RETURN_ADDRESS` because the program has ended with RTS."""
    return c64.cpu.pc == RETURN_ADDRESS and _caller(c64) == _CHRIN


def explain_jam(c64: C64) -> str:
    """Why the CPU has stopped, in one line. What our own ROMs lack is filled with JAM opcodes."""
    address = c64.cpu.pc
    if _in_builtin_rom(c64, address):
        if any(address in part for part in _BASIC_IN_ROM):
            return f"the program calls BASIC at ${address:04X}, which is not built in: {_ADVICE}"
        return f"the program calls ${address:04X}, a routine that the built-in KERNAL lacks: {_ADVICE}"
    return f"the CPU jammed at ${address:04X}"


def needs_roms(c64: C64) -> bool:
    """Whether a jammed CPU stopped for want of something in Commodore's ROMs."""
    return _in_builtin_rom(c64, c64.cpu.pc)


def _in_builtin_rom(c64: C64, address: int) -> bool:
    banks = c64.memory[1] | ~c64.memory[0]
    basic = 0xA000 <= address < 0xC000 and banks & 3 == 3
    kernal = address >= 0xE000 and banks & 2 == 2
    return not c64.roms.has_basic and (basic or kernal)


def _boot(c64: C64) -> None:
    c64.run_until(_CHRIN, max_cycles=_BOOT_CYCLES)
    if c64.cpu.pc != _CHRIN:
        raise InputError(f"the ROMs ({c64.roms.source}) do not start: the machine never asks for input")


def _load(c64: C64, program: Program) -> None:
    c64.ram[program.address : program.end] = program.data
    end = (program.end & 0xFFFF).to_bytes(2, "little")
    pointers = (_LOAD_END, *_END_POINTERS) if program.address <= BASIC_START < program.end else (_LOAD_END,)
    for pointer in pointers:
        c64.ram[pointer : pointer + 2] = end
    c64.ram[_DEVICE] = _FIRST_DRIVE  # programs load their other parts from the device last used


def _type_run(c64: C64) -> None:
    command = b"RUN\r"
    c64.ram[_KEY_BUFFER : _KEY_BUFFER + len(command)] = command
    c64.ram[_KEYS_WAITING] = len(command)


def _call(c64: C64, start: int) -> None:
    cpu = c64.cpu
    for address in _CHRIN, RETURN_ADDRESS:
        for byte in (address - 1).to_bytes(2, "big"):
            c64.ram[_STACK + cpu.sp] = byte
            cpu.sp = (cpu.sp - 1) & 0xFF
    # SYS leaves its argument in two places, and programs have come to depend on both.
    c64.ram[_SYS_ADDRESS : _SYS_ADDRESS + 2] = start.to_bytes(2, "little")
    c64.ram[_SYS_NUMBER : _SYS_NUMBER + 2] = start.to_bytes(2, "big")
    cpu.a = cpu.x = cpu.y = 0
    cpu.p = 0x20
    cpu.pc = start


def _caller(c64: C64) -> int:
    """Where an RTS would go."""
    low, high = (c64.ram[_STACK + ((c64.cpu.sp + depth) & 0xFF)] for depth in (1, 2))
    return (high << 8 | low) + 1
