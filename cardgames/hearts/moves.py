"""The moves of Hearts and their one-line text form.

>>> str(Move.parse("pass QS, 10h, 2d"))
'pass 2d Th Qs'
"""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from cardgames.cards import Card, format_cards, parse_cards
from cardgames.errors import IllegalMoveError


class Action(Enum):
    PASS = "pass"
    PLAY = "play"


class Move(NamedTuple):
    action: Action
    cards: tuple[Card, ...]  # three to pass, or one to play

    @classmethod
    def passing(cls, cards: Iterable[Card]) -> "Move":
        return cls(Action.PASS, tuple(sorted(cards)))

    @classmethod
    def playing(cls, card: Card) -> "Move":
        return cls(Action.PLAY, (card,))

    @classmethod
    def parse(cls, text: str) -> "Move":
        match text.lower().split(maxsplit=1):
            case ["pass", cards]:
                return cls.passing(parse_cards(cards))
            case ["play", card]:
                return cls.playing(Card.parse(card))
        raise IllegalMoveError(f"{text[:40]!r} is not a move: write play 7h or pass Qs Ah Kh")

    def __str__(self) -> str:
        return f"{self.action.value} {format_cards(self.cards)}"
