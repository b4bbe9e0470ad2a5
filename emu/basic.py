"""Just enough of tokenised BASIC to find the SYS that starts a machine code program."""

import re
from collections.abc import Iterator

from emu.media import Program

BASIC_START = 0x0801
_REM = b"\x8f"
_SYS = re.compile(rb"\x9e\(*(\d{1,9}+)\)*+(?![\d\xaa-\xb3.]|E\d)")  # a number, and no operator after it


def is_basic(program: Program) -> bool:
    """Whether the program brings BASIC lines, which may be no more than a SYS."""
    return program.address <= BASIC_START < program.end and any(_lines(program))


def sys_address(program: Program) -> int | None:
    """Where the program's machine code starts, if all that its BASIC does first is to SYS there.

    >>> sys_address(Program("", 0x0801, b"\\x0b\\x08\\x0a\\x00\\x9e2061\\0\\0\\0\\x60"))
    2061
    """
    statements = list(_statements(program))
    call = _SYS.match(statements[0]) if statements else None
    if call is None:
        return None
    address = int(call[1])
    # A SYS to somewhere else, with more to follow, is a BASIC program calling a ROM routine.
    is_start = program.address <= address < program.end or (len(statements) == 1 and address <= 0xFFFF)
    return address if is_start else None


def _lines(program: Program) -> Iterator[bytes]:
    """The text of each line. The links between lines are not followed, since LOAD rebuilds them."""
    if program.address > BASIC_START:
        return
    text = program.data[BASIC_START - program.address :]
    start = 0
    while start + 4 < len(text) and text[start + 1]:
        end = text.find(0, start + 4)
        if end < 0:
            end = len(text)
        yield text[start + 4 : end]
        start = end + 1


def _statements(program: Program) -> Iterator[bytes]:
    """The statements that do something, without their spaces."""
    for line in _lines(program):
        for statement in line.replace(b" ", b"").split(b":"):
            if statement.startswith(_REM):
                break
            if statement:
                yield statement
