"""Times our deadwood solver and OpenSpiel's on the same ten-card hands, and checks that they agree."""

import random
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

import click
import pyspiel

from cardgames.cards import DECK, Card
from cardgames.gin.melds import min_deadwood

Hand = TypeVar("Hand")

_ROUNDS = 5
_OPEN_SPIEL_SUITS = "scdh"


def open_spiel_number(card: Card) -> int:
    return 13 * _OPEN_SPIEL_SUITS.index(str(card)[1]) + card.rank - 1


def hands_per_second(solve: Callable[[Hand], int], hands: Sequence[Hand]) -> float:
    """By CPU time, in the best of a few rounds, with one call from Python for each hand."""
    seconds = []
    for _ in range(_ROUNDS):
        start = time.process_time()
        for hand in hands:
            solve(hand)
        seconds.append(time.process_time() - start)
    return len(hands) / min(seconds)


@click.command(help=__doc__)
@click.option("--hands", "count", default=100_000, type=click.IntRange(min=1000), show_default=True)
def main(count: int) -> None:
    dealer = random.Random(0)
    open_spiel = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10).min_deadwood
    packs = {"as dealt": DECK, "rich in melds": [card for card in DECK if card.rank <= 5]}
    for name, pack in packs.items():
        hands = [dealer.sample(pack, 10) for _ in range(count)]
        numbered = [[open_spiel_number(card) for card in hand] for hand in hands]
        if list(map(min_deadwood, hands)) != list(map(open_spiel, numbered)):
            raise click.ClickException(f"the solvers disagree on hands {name}")
        ours, theirs = hands_per_second(min_deadwood, hands), hands_per_second(open_spiel, numbered)
        click.echo(f"{name}: ours {ours:,.0f} hands a second, OpenSpiel {theirs:,.0f} ({ours / theirs:.1f}×)")


if __name__ == "__main__":
    main()
