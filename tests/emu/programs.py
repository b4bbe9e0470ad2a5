"""Small C64 programs for tests."""

import re

from emu.media import Program
from emu.monitor.labels import Labels
from emu.monitor.machine_code import assemble

SYS, PRINT, REM = b"\x9e", b"\x99", b"\x8f"


def basic(*lines, code=b""):
    text = b""
    for number, line in enumerate(lines, 1):
        link = 0x0801 + len(text) + len(line) + 5
        text += link.to_bytes(2, "little") + number.to_bytes(2, "little") + line + b"\0"
    return Program("test", 0x0801, text + b"\0\0" + code)


def machine_code(source, address=0xC000):
    """Assemble statements separated by `;` or new lines. `name:` before one defines a label."""
    statements = [
        re.fullmatch(r"(?:(\w+):)?(.*)", part.strip()).groups() for part in re.split("[;\n]", source)
    ]
    labels = Labels({name: address for name, _ in statements if name})
    for _ in range(2):
        code = b""
        for name, statement in statements:
            if name:
                labels.add(name, address + len(code))
            if statement:
                code += assemble(statement, address + len(code), labels)
    return Program("test", address, code)
