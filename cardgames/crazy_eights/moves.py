"""The moves of Crazy Eights and their one-line text form.

>>> str(Move.parse("Play 8H clubs"))
'play 8h clubs'
"""

from enum import Enum
from typing import NamedTuple

from cardgames.cards import Card, Suit
from cardgames.errors import IllegalMoveError

_SUIT_NAMES = {name: suit for suit in Suit for name in (suit.name.lower(), suit.name[0].lower())}


class Action(Enum):
    PLAY = "play"
    DRAW = "draw"
    PASS = "pass"


class Move(NamedTuple):
    action: Action
    card: Card | None = None
    suit: Suit | None = None  # the suit that an eight calls

    @classmethod
    def parse(cls, text: str) -> "Move":
        match text.lower().split():
            case ["draw" | "pass" as word]:
                return cls(Action(word))
            case ["play", card]:
                return cls(Action.PLAY, Card.parse(card))
            case ["play", card, suit] if suit in _SUIT_NAMES:
                return cls(Action.PLAY, Card.parse(card), _SUIT_NAMES[suit])
        raise IllegalMoveError(f"{text[:40]!r} is not a move: write draw, pass, play 7h or play 8h clubs")

    def __str__(self) -> str:
        words = [self.action.value]
        if self.card is not None:
            words.append(str(self.card))
        if self.suit is not None:
            words.append(self.suit.name.lower())
        return " ".join(words)


DRAW = Move(Action.DRAW)
PASS = Move(Action.PASS)
