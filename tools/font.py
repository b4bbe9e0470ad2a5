"""Turn the drawings in roms/font-src/ into a character ROM.

A source file is a series of strips. A strip is a line of hexadecimal screen codes, then eight lines
that draw those glyphs side by side, `#` for ink and `.` for paper. A `;` starts a comment line.
"""

from pathlib import Path

GLYPH_HEIGHT = 8
GLYPHS = 128
_BITS = str.maketrans("#.", "10")


def build_font(folder: Path) -> bytes:
    upper_case = _read_glyphs(folder / "upper-case.txt") | _read_glyphs(folder / "graphics.txt")
    lower_case = upper_case | _read_glyphs(folder / "lower-case.txt")
    for letter in range(0x01, 0x1B):
        lower_case[0x40 + letter] = upper_case[letter]
    return _with_reversed(upper_case) + _with_reversed(lower_case)


def _read_glyphs(path: Path) -> dict[int, bytes]:
    lines = [line.split() for line in path.read_text().splitlines() if line and not line.startswith(";")]
    glyphs = {}
    for top in range(0, len(lines), GLYPH_HEIGHT + 1):
        for code, *rows in zip(*lines[top : top + GLYPH_HEIGHT + 1], strict=True):
            if [len(row) for row in rows] != [8] * GLYPH_HEIGHT:
                raise ValueError(f"{path}: glyph {code} is not 8 by 8")
            glyphs[int(code, 16)] = bytes(int(row.translate(_BITS), 2) for row in rows)
    return glyphs


def _with_reversed(glyphs: dict[int, bytes]) -> bytes:
    plain = b"".join(glyphs[code] for code in range(GLYPHS))
    return plain + bytes(row ^ 0xFF for row in plain)
