"""Measures each game's computer player against random players, and prints a Markdown table.

    python -m tools.table_strength --games 1000

The computer takes each seat in turn, and game n is dealt from seed n.
"""

import random
from typing import Any, NamedTuple

import click

from cardgames.catalogue import VARIANTS, Variant
from cardgames.game import CardGame, Player, play_game
from cardgames.gin.game import GinGame
from cardgames.gin.players import RandomPlayer


class AnyLegalMove:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def choose(self, view: Any) -> object:
        return self._random.choice(view.legal_moves())


class Strength(NamedTuple):
    wins: int
    own_score: float  # means over the games
    random_score: float


def random_player(game: CardGame[Any, Any], seed: int) -> Player[Any, Any]:
    """At gin, one that at least declares a gin that falls into its lap."""
    return RandomPlayer(seed) if isinstance(game, GinGame) else AnyLegalMove(seed)


def measure(variant: Variant, opponents: int, games: int) -> Strength:
    wins = own_points = random_points = 0
    for seed in range(games):
        game = variant.new_game(opponents, seed)
        own_seat = seed % game.seats
        players = [random_player(game, seed * game.seats + seat) for seat in range(game.seats)]
        players[own_seat] = variant.new_player(seed)
        play_game(game, players)
        wins += game.winner == own_seat
        own_points += game.scores[own_seat]
        random_points += sum(game.scores) - game.scores[own_seat]
    return Strength(wins, own_points / games, random_points / games / opponents)


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(VARIANTS))
@click.option("--games", type=click.IntRange(1), default=1000, show_default=True, help="For each row.")
def main(names: tuple[str, ...], games: int) -> None:
    click.echo("| Game | Random players | Games won | By chance | Mean score | Their mean score |")
    click.echo("|---|--:|--:|--:|--:|--:|")
    for name in names or VARIANTS:
        for opponents in VARIANTS[name].opponents:
            wins, own, others = measure(VARIANTS[name], opponents, games)
            chance = 1 / (opponents + 1)
            click.echo(
                f"| `{name}` | {opponents} | {wins / games:.1%} | {chance:.0%} | {own:.0f} | {others:.0f} |"
            )


if __name__ == "__main__":
    main()
