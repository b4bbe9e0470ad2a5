"""Moves, and their one-line text form.

>>> Move.parse("DISCARD 10h")
Move.parse('discard Th')
>>> Move.parse("count [7d 7c 7s] lay 4h on 2").layoffs
((4h, 1),)
"""

import re
from enum import Enum
from typing import NamedTuple

from cardgames.cards import Card, format_cards, parse_cards
from cardgames.errors import CardSyntaxError
from cardgames.gin.melds import LayOff, Meld

_MELD = re.compile(r"\[([^\[\]]*)\]")
_LAY_OFF = re.compile(r"lay (\S+) on ([1-9])")
_MOVE = re.compile(
    r"(?P<action>[a-z]+)(?P<card> (?!lay )[^\[\] ]+)?(?P<melds>(?: ?\[[^\[\]]*\])*)"
    r"(?P<layoffs>(?: lay \S+ on [1-9])*)"
)


class Action(Enum):
    TAKE_UPCARD = "upcard"
    DRAW_STOCK = "stock"
    DISCARD = "discard"
    KNOCK = "knock"
    GIN = "gin"
    COUNT = "count"  # the defender's reply to a knock or gin


class Move(NamedTuple):
    action: Action
    card: Card | None = None  # the discard, also of a knock or gin
    melds: tuple[Meld, ...] | None = None  # declared with a knock, gin or count; None: the best
    layoffs: tuple[LayOff, ...] = ()  # with a count; if there are none and no melds either, the best

    def __str__(self) -> str:
        words = [self.action.value]
        if self.card is not None:
            words.append(str(self.card))
        if self.melds is not None:
            words += [f"[{format_cards(meld)}]" for meld in self.melds] or ["[]"]
        words += [f"lay {card} on {index + 1}" for card, index in self.layoffs]
        return " ".join(words)

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"

    @staticmethod
    def parse(text: str) -> "Move":
        parts = _MOVE.fullmatch(" ".join(text.lower().split()))
        names = [action.value for action in Action]
        if parts is None or parts["action"] not in names:
            raise CardSyntaxError(f"{text[:40]!r} is not a move: it should start with {', '.join(names)}")
        melds = tuple(parse_cards(meld) for meld in _MELD.findall(parts["melds"]))
        return Move(
            Action(parts["action"]),
            Card.parse(parts["card"]) if parts["card"] else None,
            tuple(meld for meld in melds if meld) if melds else None,
            tuple((Card.parse(card), int(meld) - 1) for card, meld in _LAY_OFF.findall(parts["layoffs"])),
        )
