"""The games' screens as coloured text, a character for each cell. Sprites are left out."""

from functools import cache
from itertools import groupby

from rich.color import Color
from rich.style import Style
from rich.text import Text

from emu import C64, petscii
from emu.palette import PALETTE
from harness import geometry
from harness.geometry import CELLS, COLUMNS, SLOT_CELLS, STOCK_CELL, UPCARD_CELL

_CONTROL, _FONT_POINTER, _BACKGROUNDS = 0xD011, 0xD018, 0xD021
_EXTENDED_COLOUR, _LOWER_CASE = 0x40, 0x02
_FIRST_RAM_FONT = 0x2000
_BLACK, _YELLOW = 0, 7

# What the games' own fonts have in common. Any other glyph is a stop from the ROM, or a picture.
_SHARED_GLYPHS = dict(enumerate(" ABCDEFGHIJKLMNOPQRSTUVWXYZ")) | dict(enumerate("/0123456789:♠♥♦♣?", 0x2F))
_SHARED_GLYPHS |= {0x00: "▒", 0x20: " ", 0x28: "(", 0x29: ")"}
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_LARGE_SUITS = {(0x1B, 0x1D): "♦", (0x22, 0x1D): "♥", (0x2A, 0x2D): "♣", (0x1B, 0x25): "♠"}  # by two corners
_BOOK_GLYPHS = str.maketrans("@;<=>", "═♠♥♦♣")  # in House Gin's instructions

# Left to find the nearest colours itself, a terminal with 16 or 256 would show the red suits as grey.
_SIXTEEN_COLOURS = [Color.from_ansi(n) for n in (0, 15, 1, 6, 5, 2, 4, 11, 3, 3, 9, 8, 8, 10, 12, 7)]
_MANY_COLOURS = [Color.from_rgb(*rgb) for rgb in (*PALETTE[:2], (175, 20, 30), *PALETTE[3:])]


def screen_lines(c64: C64, cursor: int | None, few_colours: bool = False) -> list[Text]:
    """The 25 rows. The cursor is marked under its slot, steadily, so that it needs no colour to be seen."""
    codes = c64.screen_codes()
    backgrounds = [colour & 15 for colour in c64.memory[_BACKGROUNDS : _BACKGROUNDS + 4]]
    inks = [colour & 15 for colour in c64.colour_ram[:CELLS]]
    if c64.memory[_CONTROL] & _EXTENDED_COLOUR:
        characters = _table_characters(c64, codes)
        papers = [backgrounds[code >> 6] for code in codes]
    else:
        lower_case = bool(c64.memory[_FONT_POINTER] & _LOWER_CASE)
        text = petscii.screen_to_text(codes, lower_case=lower_case)
        characters = list(text.translate(_BOOK_GLYPHS) if _font_address(c64) >= _FIRST_RAM_FONT else text)
        papers = [backgrounds[0]] * CELLS
        for cell in (cell for cell, code in enumerate(codes) if code & 0x80):
            inks[cell], papers[cell] = papers[cell], inks[cell]
    if cursor is not None:
        start = SLOT_CELLS[cursor] + geometry.CURSOR_OFFSET
        for cell in range(start, start + geometry.CARD_WIDTH):
            characters[cell], inks[cell], papers[cell] = "▲", _BLACK, _YELLOW

    styles = [_style(ink, paper, few_colours) for ink, paper in zip(inks, papers, strict=True)]
    lines = []
    for start in range(0, CELLS, COLUMNS):
        runs = groupby(range(start, start + COLUMNS), key=lambda cell: styles[cell])
        lines.append(Text.assemble(*(("".join(characters[c] for c in run), style) for style, run in runs)))
    return lines


def _font_address(c64: C64) -> int:
    return (c64.memory[_FONT_POINTER] & 0x0E) << 10


def _table_characters(c64: C64, codes: bytes) -> list[str]:
    font = _font_address(c64)
    rom = c64.roms.chargen
    glyphs = []
    for code in range(64):
        pixels = bytes(c64.ram[font + 8 * code : font + 8 * code + 8])
        from_rom = font < _FIRST_RAM_FONT or pixels == rom[8 * code : 8 * code + 8]
        glyphs.append(
            petscii.screen_to_text([code]) if from_rom else _SHARED_GLYPHS.get(code) or _blocks(pixels)
        )

    characters = [glyphs[code & 0x3F] for code in codes]
    for corner in (*SLOT_CELLS, UPCARD_CELL, STOCK_CELL):
        middle = [corner + offset for offset in geometry.SUIT_OFFSETS]
        if sign := _LARGE_SUITS.get((codes[middle[0]], codes[middle[-1]])):
            for cell in middle:
                characters[cell] = sign
    return characters


def _blocks(pixels: bytes) -> str:
    """The block character that is most like a glyph."""
    quarters = [(half, mask) for half in (pixels[:4], pixels[4:]) for mask in (0xF0, 0x0F)]
    lit = [sum((line & mask).bit_count() for line in half) > 8 for half, mask in quarters]
    return _QUADRANTS[sum(is_lit << place for place, is_lit in enumerate(lit))]


@cache
def _style(ink: int, paper: int, few_colours: bool) -> Style:
    colours = _SIXTEEN_COLOURS if few_colours else _MANY_COLOURS
    return Style(color=colours[ink], bgcolor=colours[paper])
