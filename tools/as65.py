"""Reads as much of the as65 assembler's dialect as a plain test program uses. py65 assembles each line."""

import re
from collections.abc import Iterator

from py65.assembler import Assembler
from py65.devices.mpu6502 import MPU
from py65.utils.addressing import AddressParser

_LINE = re.compile(r"(\w*)\s*(=|\w*)\s*(.*)")
_MNEMONICS = {name.lower() for name, _ in MPU.disassemble}


def assemble(source: str, settings: dict[str, int], zero_page: int) -> tuple[dict[int, int], dict[str, int]]:
    """The bytes by address, and the labels. `settings` override the source's constants.

    Variables at `org 0` are moved to `zero_page`. A macro's use becomes a jump to itself.
    """
    lines = list(_active_lines(source, settings))
    labels: dict[str, int] = {}
    for is_final in False, True:
        memory: dict[int, int] = {}
        address = 0
        for label, word, operand in lines:
            if label:
                labels[label] = address
            parser = AddressParser(radix=10, labels=labels)
            if word == "org":
                address = parser.number(operand) or zero_page
            elif word == "ds":
                address += parser.number(operand)
            elif word not in ("", "bss", "code", "end"):
                statement = f"{word} {operand}" if word in _MNEMONICS else f"jmp {address}"
                if not is_final and re.fullmatch(r"[A-Z]\w+", operand) and operand not in labels:
                    statement = f"{word} {address}"  # a later label: only the size matters yet
                for byte in Assembler(MPU(), parser).assemble(statement, address):
                    memory[address] = byte
                    address += 1
    return memory, labels


def _active_lines(source: str, settings: dict[str, int]) -> Iterator[tuple[str, str, str]]:
    constants: dict[str, int] = {}
    active = [True]
    for line in source.splitlines():
        label, word, operand = _LINE.findall(line.partition(";")[0].rstrip())[0]
        if word == "=":
            constants[label] = settings.get(label, int(operand))
        elif word == "if":
            name, relation, value = operand.split()
            active.append((constants[name] == int(value)) == (relation == "="))
        elif word == "macro":
            active.append(False)
        elif word in ("endif", "endm"):
            active.pop()
        elif all(active):
            yield label, word, operand
