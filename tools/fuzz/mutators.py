"""Ways to damage bytes, text and JSON, and to do so inside a wrapping that stays valid."""

import json
import re
from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from tools.fuzz.target import Mutator

_EDGES = (0, 1, 2, 0x7F, 0x80, 0xFF, 0x100, 0x7FFF, 0x8000, 0xFFFF, 0x10000, 2**31, 2**32 - 1, 2**64 - 1)
_ODD_CHARACTERS = " \n\r\t\0\x1b\x85\u2028\ufeff\u0301\ud800\U0001f0a1²٣İß\"'\\#;:,=$%+-*@.[]{}()<>"
_ODD_NUMBERS = ("-1", "0", "15", "32768", "65536", "9" * 30, "1e999", "nan", "0x10", "1_0")
_LONG_RUNS = tuple(piece * 5000 for piece in ("9", "(", "[", " ", "a", "As "))
_ODD_WORDS = ("", "10h", "T♥", "{0}", "%s", *_ODD_CHARACTERS, *_ODD_NUMBERS, *_LONG_RUNS)
_ODD_VALUES: tuple[Any, ...] = (None, True, -1, 0.5, 1e308, float("nan"), 10**400, [], {}, [[]], [None])
_WORD = re.compile(r"(\w+)")


def mutate_bytes(random: Random, data: bytes) -> bytes:
    """Overwrite a little, or change the length."""
    start = random.randrange(len(data) + 1)
    stop = start + random.choice((1, 2, 16, 256))
    match random.randrange(8):
        case 0:
            return data[:start]
        case 1:
            return data[:start] + data[stop:]
        case 2:
            return data[:start] + random.randbytes(stop - start) + data[start:]
        case 3:
            return data[:stop] + data[start:stop] * random.choice((1, 10, 200)) + data[stop:]
    return overwrite(random, data, range(len(data)))


def overwrite(random: Random, data: bytes, where: range) -> bytes:
    """Change a byte or a little-endian number that starts within `where`. The length stays."""
    where = range(len(data))[where.start : where.stop : where.step]
    if not where:
        return data
    at = random.choice(where)
    size = min(random.choice((1, 1, 1, 2, 2, 4, 8)), len(data) - at)
    old = int.from_bytes(data[at : at + size], "little")
    new = random.choice(
        (
            random.choice(_EDGES),
            random.getrandbits(64),
            old ^ 1 << random.randrange(8),
            old + random.randint(-9, 9),
        )
    )
    return data[:at] + (new % (1 << 8 * size)).to_bytes(size, "little") + data[at + size :]


def mutate_string(random: Random, text: str) -> str:
    """Change one word or line, mostly to another from the same text."""
    parts = text.splitlines(keepends=True) if "\n" in text and random.random() < 0.3 else _WORD.split(text)
    at = random.randrange(len(parts))
    other = random.choice(parts) if random.random() < 0.6 else random.choice(_ODD_WORDS)
    parts[at] = random.choice(("", other, other, other + parts[at], parts[at].swapcase(), parts[at][:-1]))
    return "".join(parts)


def mutate_text(random: Random, data: bytes) -> bytes:
    if random.random() < 0.1:
        return mutate_bytes(random, data)
    text = mutate_string(random, data.decode(errors="replace"))
    encoding = (
        random.choice(("utf-8-sig", "utf-16", "utf-32", "cp1252")) if random.random() < 0.05 else "utf-8"
    )
    return text.encode(encoding, errors="replace")


def json_mutator(special: Mapping[str, Callable[[Random, str], str]] | None = None) -> Mutator:
    """Changes one value of a JSON document. `special` has mutators for the strings under certain keys."""

    def mutate(random: Random, data: bytes) -> bytes:
        try:
            root = [json.loads(data)]
        except (ValueError, RecursionError):
            return mutate_text(random, data)
        if random.random() < 0.05:
            return mutate_text(random, data)
        holder, key = _random_place(random, root)
        if special and key in special and isinstance(holder[key], str) and random.random() < 0.9:
            holder[key] = special[key](random, holder[key])
        elif holder is not root and random.random() < 0.15:
            del holder[key]
        elif isinstance(holder, list) and random.random() < 0.2:
            holder.insert(key, random.choice(holder))
        else:
            holder[key] = _mutate_value(random, holder[key], root)
        return json.dumps(root[0]).encode()

    return mutate


def _random_place(random: Random, holder: Any) -> tuple[Any, Any]:
    """Walk down from the top, so that one long list does not draw all the changes."""
    key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    child = holder[key]
    if isinstance(child, list | dict) and child and random.random() < 0.9:
        return _random_place(random, child)
    return holder, key


def _mutate_value(random: Random, value: Any, root: list[Any]) -> Any:
    if random.random() < 0.6:
        if isinstance(value, str):
            return mutate_string(random, value)
        if isinstance(value, int):
            return random.choice((value + random.randint(-3, 3), random.randrange(40), random.choice(_EDGES)))
        if isinstance(value, list):
            return value[: random.randrange(len(value) + 1)]
    if random.random() < 0.3:
        holder, key = _random_place(random, root)
        return json.loads(json.dumps(holder[key]))  # a copy, as it may hold its own new place
    return random.choice((*_ODD_VALUES, random.choice(_ODD_WORDS)))


def inside(unwrap: Callable[[bytes], bytes], mutate: Mutator, wrap: Callable[[bytes], bytes]) -> Mutator:
    """Mostly damages what is inside a checksum or compression, and wraps it up again."""

    def mutate_inside(random: Random, data: bytes) -> bytes:
        if random.random() < 0.9:
            try:
                content = unwrap(data)
            except Exception:  # an earlier change has broken the wrapping
                return mutate_bytes(random, data)
            return wrap(mutate(random, content))
        return mutate_bytes(random, data)

    return mutate_inside
