"""The VIC-II's counters: where the beam is, and what the chip fetches there.

Cycles of a line count from 0 here; Christian Bauer's article on the chip counts from 1.

     0   the line begins (line 0 shows in $D012 a cycle late)
    13   on a bad line, a row of characters begins
    14   to 53: on a bad line, the row's 40 cells are fetched
    15   to 54: 40 bytes of pattern are fetched. At 15 each sprite moves on a row, or ends
    54   and 55 (a cycle later on NTSC): a sprite whose Y matches starts fetching
    57   the row moves on a line; sprites fetch from here (58 on NTSC), two cycles each

`sync` runs whole stretches of a line at once, which is exact because it is called before every change
of a register. `Vic` adds what the CPU sees, and `Painter` the pixels.

The chip's 64K are the start of `memory`, laid out as in `emu.bus`. Register $3F, which the real chip
lacks, holds the bank that CIA 2 selects.
"""

from emu.standards import Standard
from emu.state import Limits

BLIND = 0x10000  # in `cells`: fetched while the CPU still had the bus
NOT_BAD = 99


class Raster:
    def __init__(self, standard: Standard, memory: bytearray) -> None:
        self.memory_owner = memory
        self.memory = memory
        self.cycles_per_line = standard.cycles_per_line
        self.lines = standard.lines
        self.cycles_per_frame = standard.cycles_per_frame
        self.sprite_check_cycle = 54 if standard.cycles_per_line == 63 else 55
        self.registers = [0] * 64
        self.flags = 0  # of $D019
        self.matched = False  # the raster comparison, which interrupts when it becomes true
        self.bad_lines_allowed = False
        self.bad_since = NOT_BAD  # the cycle in which this line became bad
        self.idle = True
        self.row_start = 0  # VCBASE
        self.row_line = 0  # RC
        self.first_column = 40  # where this line left the idle state
        self.cells = [0] * 40  # the address of each character of the row
        self.vertical_border = True
        self.border_due = True
        self.collided_to = 0  # how far along this line collisions have been looked for
        self.sprites_fetching = 0
        self.sprites_shown = 0
        self.sprites_advancing = 0xFF  # the flip-flops that make an expanded sprite repeat its rows
        self.sprite_bases = [0] * 8  # MCBASE
        self.sprite_counters = [0] * 8  # MC
        self.sprite_rows = [0] * 8  # the offset of the three bytes being shown
        Raster.resume(self, 0)

    def limits(self) -> Limits:
        return {
            "registers": 0xFF,
            "flags": 15,
            "matched": 1,
            "bad_lines_allowed": 1,
            "bad_since": NOT_BAD,
            "idle": 1,
            "row_start": 0x3FF,
            "row_line": 7,
            "first_column": 40,
            "cells": BLIND,
            "vertical_border": 1,
            "border_due": 1,
            "collided_to": 1024,
            "sprites_fetching": 0xFF,
            "sprites_shown": 0xFF,
            "sprites_advancing": 0xFF,
            "sprite_bases": 63,
            "sprite_counters": 63,
            "sprite_rows": 63,
        }

    def resume(self, now: int) -> None:
        """Take the state to be that at the start of cycle `now`. A frame begins at cycle 0."""
        self.synced = now  # the first cycle not yet run
        position = (now + self.cycles_per_frame - 1) % self.cycles_per_frame
        self.line = position // self.cycles_per_line
        self.cycle = position % self.cycles_per_line + 1  # how many cycles of the line have run

    # Time

    def sync(self, cycle: int) -> None:
        """Run up to and including `cycle`."""
        behind = cycle + 1 - self.synced
        if behind <= 0:
            return
        self.synced += behind
        if behind > 3 * self.cycles_per_frame:
            # Left alone, the chip repeats itself from the second frame on.
            behind = 2 * self.cycles_per_frame + behind % self.cycles_per_frame
        while behind:
            if self.cycle == self.cycles_per_line:
                self.start_line()
            count = min(behind, self.cycles_per_line - self.cycle)
            self.run_cycles(self.cycle, self.cycle + count)
            self.cycle += count
            behind -= count

    def start_line(self) -> None:
        if self.line == 0x30 and self.registers[0x11] & 0x10:
            self.bad_lines_allowed = True
        self.cycle = 0
        self.line += 1
        if self.line == self.lines:
            self.line = 0
            self.row_start = 0
        if self.line == 0xF8:
            self.bad_lines_allowed = False
        self.bad_since = NOT_BAD
        self.first_column = 40 if self.idle else 0
        self.collided_to = 0

    def run_cycles(self, first: int, end: int) -> None:
        if self.line == 0 and first == 0:
            self.compare_raster(self.lines - 1)
        if self.line or end > 1:
            self.compare_raster(self.line)
        self.run_border(first, end)
        self.run_rows(first, end)
        if self.registers[0x15] | self.sprites_fetching | self.sprites_shown:
            self.run_sprites(first, end)

    def compare_raster(self, line: int) -> None:
        matches = line == self.compare_line()
        if matches and not self.matched:
            self.flags |= 1
        self.matched = matches

    def run_border(self, first: int, end: int) -> None:
        tall = self.registers[0x11] & 0x08
        if self.line == (51 if tall else 55) and self.registers[0x11] & 0x10:
            self.vertical_border = self.border_due = False
        elif self.line == (251 if tall else 247):
            self.border_due = True
        left_edge = 16 if self.registers[0x16] & 0x08 else 17
        if first == 0 or first <= left_edge < end:
            self.vertical_border = self.border_due

    def run_rows(self, first: int, end: int) -> None:
        if self.line == 0x30 and self.registers[0x11] & 0x10:
            self.bad_lines_allowed = True
        bad = self.bad_lines_allowed and (self.line ^ self.registers[0x11]) & 7 == 0
        if bad:
            self.bad_since = min(self.bad_since, first)
            if self.idle:
                self.idle = False
                self.first_column = min(max(first - 14, 0), 40)
            if first <= 13 < end:
                self.row_line = 0
            matrix = self.matrix_address()
            for column in range(max(first - 14, self.first_column), min(end - 14, 40)):
                index = column - self.first_column
                has_bus = column + 14 >= self.bad_since + 3
                self.cells[index] = matrix | ((self.row_start + index) & 0x3FF) if has_bus else BLIND
        else:
            self.bad_since = NOT_BAD
        if first <= 57 < end:
            if self.row_line == 7:
                self.row_start = (self.row_start + 40 - self.first_column) & 0x3FF
                self.idle = not bad
            if not self.idle:
                self.row_line = (self.row_line + 1) & 7

    def run_sprites(self, first: int, end: int) -> None:
        if first <= 15 < end:
            for sprite in range(8):
                if (self.sprites_fetching & self.sprites_advancing) >> sprite & 1:
                    self.sprite_bases[sprite] = self.sprite_counters[sprite]
                    if self.sprite_bases[sprite] == 63:
                        self.sprites_fetching &= ~(1 << sprite)
        check = self.sprite_check_cycle
        if first <= check + 1 and check < end:
            starting = self.sprites_starting() & ~self.sprites_fetching
            if starting:
                self.sprites_fetching |= starting
                self.sprites_advancing |= starting
                for sprite in range(8):
                    if starting >> sprite & 1:
                        self.sprite_bases[sprite] = 0
        if first <= 55 < end:
            self.sprites_advancing ^= self.sprites_fetching & self.registers[0x17]
        if first <= check + 3 < end:
            self.sprites_shown = (self.sprites_shown | self.sprites_starting()) & self.sprites_fetching
            for sprite in range(8):
                if self.sprites_fetching >> sprite & 1:
                    self.sprite_rows[sprite] = self.sprite_bases[sprite]
                    self.sprite_counters[sprite] = (self.sprite_bases[sprite] + 3) & 63

    def sprites_starting(self) -> int:
        """The sprites that are switched on and whose Y is this line."""
        matching = 0
        for sprite in range(8):
            if self.registers[2 * sprite + 1] == self.line & 0xFF:
                matching |= 1 << sprite
        return matching & self.registers[0x15]

    # Registers

    def set_register(self, register: int, value: int) -> None:
        if register == 0x17:
            released = ~value & ~self.sprites_advancing & 0xFF
            self.sprites_advancing |= released
            for sprite in range(8):
                if self.cycle == 15 and released >> sprite & 1:  # "crunch": the two counters get mixed
                    base, counter = self.sprite_bases[sprite], self.sprite_counters[sprite]
                    self.sprite_counters[sprite] = (0x2A & base & counter) | (0x15 & (base | counter))
        self.registers[register] = value

    def raster_line(self) -> int:
        return self.lines - 1 if self.line == 0 and self.cycle == 1 else self.line

    def compare_line(self) -> int:
        return self.registers[0x12] | (self.registers[0x11] & 0x80) << 1

    def sprite_x(self, sprite: int) -> int:
        return self.registers[2 * sprite] | (self.registers[0x10] >> sprite & 1) << 8

    # Fetches

    def matrix_address(self) -> int:
        return (self.registers[0x3F] & 3) << 14 | (self.registers[0x18] & 0xF0) << 6

    def fetch(self, address: int) -> int:
        if address & 0x7000 == 0x1000:
            return self.memory[0x1D000 | (address & 0xFFF)]  # the character ROM shows in banks 0 and 2
        return self.memory[address & 0xFFFF]

    def fetch_cell(self, column: int) -> int:
        """The character (low byte) and colour (high byte) at a column of this line."""
        if column < self.first_column:
            return 0
        address = self.cells[column - self.first_column]
        if address == BLIND:
            return 0xFFF
        return self.fetch(address) | (self.memory[0x10000 | (address & 0x3FF)] & 15) << 8

    def fetch_pattern(self, column: int, cell: int, control: int) -> int:
        """The eight pixels of graphics at a column of this line, in the mode of `control` ($D011)."""
        if column < self.first_column:
            address = 0x3FFF
        elif control & 0x20:
            index = (self.row_start + column - self.first_column) & 0x3FF
            address = (self.registers[0x18] & 0x08) << 10 | index << 3 | self.row_line
        else:
            address = (self.registers[0x18] & 0x0E) << 10 | (cell & 0xFF) << 3 | self.row_line
        if control & 0x40:
            address &= 0x39FF  # extended colour takes two address lines
        return self.fetch((self.registers[0x3F] & 3) << 14 | address)

    def fetch_sprite(self, sprite: int) -> int:
        """The 24 bits of a sprite's present row."""
        matrix = self.matrix_address()
        shape = (matrix & 0xC000) | self.fetch(matrix | 0x3F8 | sprite) << 6
        bits = 0
        for index in range(3):
            bits = bits << 8 | self.fetch(shape | ((self.sprite_rows[sprite] + index) & 63))
        return bits
