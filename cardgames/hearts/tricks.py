"""The cards of Hearts: how they rank, what they cost and which one takes a trick."""

from collections.abc import Iterable
from typing import NamedTuple

from cardgames.cards import DECK, Card, Suit

QUEEN_OF_SPADES = Card.parse("Qs")
TWO_OF_CLUBS = Card.parse("2c")
THREE_OF_CLUBS = Card.parse("3c")
ALL_POINTS = 26


def strength(card: Card) -> int:
    """From 2 to 14: the ace is high."""
    return 14 if card.rank == 1 else card.rank


def penalty(cards: Iterable[Card]) -> int:
    return sum(13 if card is QUEEN_OF_SPADES else card.suit is Suit.HEARTS for card in cards)


def pack(seats: int) -> tuple[Card, ...]:
    """The cards in play. Three players leave out the two of clubs, so that the deal is even."""
    return tuple(card for card in DECK if seats == 4 or card is not TWO_OF_CLUBS)


def opening_card(seats: int) -> Card:
    return TWO_OF_CLUBS if seats == 4 else THREE_OF_CLUBS


class Trick(NamedTuple):
    leader: int
    cards: tuple[Card, ...] = ()  # in the order played

    @property
    def suit(self) -> Suit:
        return self.cards[0].suit

    @property
    def best(self) -> Card:
        """The highest card of the suit led."""
        led = self.suit
        return max((card for card in self.cards if card.suit is led), key=strength)

    def taker(self, seats: int) -> int:
        """The seat that takes the trick, as it stands."""
        return (self.leader + self.cards.index(self.best)) % seats

    def plays(self, seats: int) -> list[tuple[int, Card]]:
        """Each card with the seat that played it."""
        return [((self.leader + turn) % seats, card) for turn, card in enumerate(self.cards)]
