"""One line of a trace: an instruction, and the registers just before it."""

from typing import NamedTuple

from py65.devices.mpu6502 import MPU
from py65.disassembler import Disassembler


class Step(NamedTuple):
    cycle: int
    pc: int
    code: bytes  # the three bytes from `pc` on
    a: int
    x: int
    y: int
    sp: int
    p: int

    @property
    def instruction(self) -> str:
        """As py65 disassembles it; an undocumented opcode is `???`."""
        memory = {self.pc + offset: byte for offset, byte in enumerate(self.code)}
        return str(Disassembler(MPU(memory)).instruction_at(self.pc)[1])

    def __str__(self) -> str:
        registers = f"a={self.a:02X} x={self.x:02X} y={self.y:02X} sp={self.sp:02X} p={self.p:02X}"
        return f"{self.pc:04X}  {self.instruction:<13} {registers}  {self.cycle}"
