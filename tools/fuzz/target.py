"""What the fuzzer needs to know about one parser."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

Mutator = Callable[[Random, bytes], bytes]


class Target(NamedTuple):
    seeds: Sequence[bytes]
    """Good files."""

    mutate: Mutator

    run: Callable[[bytes], object]
    """Reads a file and uses what it held. It may refuse the file with an InputError or a CardGameError."""


TargetMaker = Callable[[], Target]
"""Called in the process that fuzzes, whose working folder and data folder are scratch folders."""
