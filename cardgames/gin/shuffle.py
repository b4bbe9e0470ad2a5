"""Endless supplies of shuffled decks. They can be copied and pickled, and so can a game that uses them.

>>> next(sequence_decks(0))[:5]
(6h, 8s, Jh, Th, 8d)
"""

import random
from collections.abc import Iterator

from cardgames.cards import DECK, Card
from cardgames.errors import CardGameError

SEQUENCE_NUMBERS = range(32768)
_SCRAMBLE = 0xAAAA

Deck = tuple[Card, ...]


class _SequenceDecks(Iterator[Deck]):
    def __init__(self, state: int) -> None:
        self._state = state

    def __next__(self) -> Deck:
        deck = list(DECK)
        state = self._state
        for last in range(51, 0, -1):
            other = (state >> 8) * (last + 1) >> 8
            deck[last], deck[other] = deck[other], deck[last]
            state = state * 5 & 0xFFFF
        self._state = state
        return tuple(deck)


class _RandomDecks(Iterator[Deck]):
    def __init__(self, seed: int | None) -> None:
        self._random = random.Random(seed)

    def __next__(self) -> Deck:
        return tuple(self._random.sample(DECK, len(DECK)))


def sequence_decks(number: int) -> Iterator[Deck]:
    """The decks of GINNY64's game with this sequence number, hand after hand."""
    if number not in SEQUENCE_NUMBERS:
        raise CardGameError(f"{number} is not a sequence number (0 to {SEQUENCE_NUMBERS[-1]})")
    return _SequenceDecks((2 * number + 1) ^ _SCRAMBLE)


def sequence_of_seed(seed: int) -> int:
    """The sequence number that starts GINNY64's generator in this (odd, 16-bit) state."""
    return (seed ^ _SCRAMBLE) >> 1


def random_decks(seed: int | None = None) -> Iterator[Deck]:
    """Fairly shuffled decks."""
    return _RandomDecks(seed)
