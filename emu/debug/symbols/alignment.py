"""Lays a listing beside its source, in time that grows with their length.

difflib alone takes minutes on a long program, so it gets only short pieces. As in patience diff, they are
cut at the lines that occur once on each side.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

_WINDOW = 80  # rows, which are laid beside twice as many lines

Pair = tuple[int, int]


def matching_lines(rows: Sequence[str], lines: Sequence[str]) -> Iterator[Pair]:
    """The places of rows and of the lines that equal them, both rising.

    >>> list(matching_lines(["inx", "dey", "inx"], ["; one", "inx", "; two", "inx"]))
    [(0, 1), (2, 3)]
    """
    wanted = set(rows)
    places = [place for place, text in enumerate(lines) if text in wanted]
    lines = [lines[place] for place in places]
    row = line = 0
    for end_row, end_line in [*_anchors(rows, lines), (len(rows), len(lines))]:
        while row < end_row and line < end_line:
            last_row, last_line = min(row + _WINDOW, end_row), min(line + 2 * _WINDOW, end_line)
            matcher = SequenceMatcher(None, rows[row:last_row], lines[line:last_line], autojunk=False)
            trusted = _WINDOW if last_row == end_row else _WINDOW // 2  # a cut spoils the matches near it
            blocks = [block for block in matcher.get_matching_blocks()[:-1] if block.a < trusted]
            pairs = [(row + a + n, line + b + n) for a, b, size in blocks for n in range(size)]
            yield from ((found, places[place]) for found, place in pairs)
            row, line = (pairs[-1][0] + 1, pairs[-1][1] + 1) if pairs else (row + trusted, line)
        if end_row < len(rows):
            yield end_row, places[end_line]
        row, line = end_row + 1, end_line + 1


def _anchors(rows: Sequence[str], lines: Sequence[str]) -> list[Pair]:
    """The longest rising series of lines that occur once on each side. A macro's are out of order."""
    in_rows, in_lines = Counter(rows), Counter(lines)
    places = {text: line for line, text in enumerate(lines) if in_rows[text] == in_lines[text] == 1}
    ends: list[Pair] = []  # of the best series of each length
    before: dict[Pair, Pair | None] = {}
    for pair in ((row, places[text]) for row, text in enumerate(rows) if text in places):
        length = bisect_left(ends, pair[1], key=lambda end: end[1])
        before[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    series = ends[-1:]
    while series and (earlier := before[series[-1]]):
        series.append(earlier)
    return series[::-1]
