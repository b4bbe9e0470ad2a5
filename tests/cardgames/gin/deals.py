"""Stacked deals for the gin tests."""

from itertools import repeat

from cardgames.cards import DECK, parse_cards
from cardgames.gin.game import GinGame
from cardgames.gin.moves import Move


def stacked_deck(first, dealer, stock=""):
    """The first player's cards end with the extra card or upcard; `stock` is the top of the stock."""
    top, bottom = parse_cards(f"{first} {stock}"), parse_cards(dealer)
    return (*top, *(card for card in DECK if card not in top + bottom), *bottom)


def stacked(rules, first, dealer, stock="", dealt_by=None):
    """A game in which every hand is this deal."""
    return GinGame(rules, repeat(stacked_deck(first, dealer, stock)), dealt_by)


def play(game, *moves):
    for move in moves:
        game.apply(Move.parse(move))
    return game


def pass_turn(game):
    """Draw from the stock and throw the same card."""
    play(game, "stock", f"discard {game.stock[0]}")
