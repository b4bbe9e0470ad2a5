"""Hands to learn from. They are fairly shuffled, so nothing about GINNY64's own deals can be learnt."""

from collections.abc import Iterator

import numpy as np

from cardgames.cards import DECK
from cardgames.gin.game import GinGame
from cardgames.gin.melds import min_deadwood
from cardgames.gin.rules import GINNY64

_UNSCORED = 0.25  # the share of hands in which a side has no points yet


def fresh_hands(hands: int, random: np.random.Generator, head_starts: float = 0) -> Iterator[GinGame]:
    """Single hands, each at a score picked by chance.

    In the share `head_starts` of them, seat 0 gets the best of many deals, since rare, strong hands
    would otherwise be learnt poorly.
    """
    for number in range(hands):
        dealer = number % 2
        tries = 2 ** int(random.integers(2, 10)) if random.random() < head_starts else 1
        decks = random.permuted(np.tile(np.arange(len(DECK)), (tries, 1)), axis=1).tolist()
        own_cards = slice(-GINNY64.hand_size, None) if dealer == 0 else slice(GINNY64.hand_size)
        counts = [min_deadwood(deck[own_cards]) for deck in decks]
        game = GinGame(GINNY64, iter([[DECK[card] for card in decks[np.argmin(counts)]]]), dealer)
        game.scores = tuple(
            (random.integers(GINNY64.target, size=2) * (random.random(2) > _UNSCORED)).tolist()
        )
        yield game
