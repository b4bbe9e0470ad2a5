"""Cards as players read them."""

from cardgames.cards import RANK_LETTERS, SUIT_SYMBOLS, Card, Suit


def rank_name(card: Card) -> str:
    return RANK_LETTERS[card.rank - 1].replace("T", "10")


def card_name(card: Card) -> str:
    """Such as `10♥`."""
    return rank_name(card) + SUIT_SYMBOLS[card.suit]


def is_red(card: Card) -> bool:
    return card.suit in (Suit.DIAMONDS, Suit.HEARTS)
