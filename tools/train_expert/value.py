"""The value network learns by playing the twin: fitted Q(lambda) on every hand played so far.

A hand's reward is the change that it makes in the chance of winning the game, scaled to read as points.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardgames.gin.expert.network import Floats, Network, Networks
from cardgames.gin.expert.options import list_options
from cardgames.gin.expert.player import gin_in_hand
from cardgames.gin.game import Ending, GinGame, HandResult
from cardgames.gin.ginny import Ginny
from cardgames.gin.ginny.melding import best_arrangement, lay_offs
from cardgames.gin.melds import best_melds, declared_melding
from cardgames.gin.moves import Action, Move
from cardgames.gin.rules import GINNY64
from cardgames.gin.scoring import score_hand
from cardgames.gin.view import Phase
from tools.train_expert.fitting import Adam

Integers = NDArray[np.int64]

_LAMBDA = 0.5
_BATCH = 512
_GOAL = GINNY64.target


class Experience(NamedTuple):
    """One row for each choice. A knock that was passed over is a one-step hand of its own."""

    chosen: NDArray[np.float16]
    best: NDArray[np.float16]  # differs from `chosen` when the player was exploring
    steps_left: Integers  # 0 for a hand's last choice
    outcomes: Integers  # the two scores before the hand, and the points won or lost in it
    margins: Integers  # of the hands really played


def play_hands(
    games: Iterable[GinGame], networks: Networks, noise: float, random: np.random.Generator
) -> Experience:
    """Seat 0 follows the networks, with Gumbel noise of this many points on its values."""
    ginny = Ginny()
    chosen, best, steps_left, outcomes, margins = [], [], [], [], []
    for game in games:
        scores = game.scores
        steps = []
        while not game.hand_over:
            view = game.view(game.to_move)
            if game.to_move == 1:
                game.apply(ginny.choose(view))
                continue
            plan = Move(Action.COUNT) if game.phase is Phase.REPLY else gin_in_hand(view)
            if plan is None:
                moves, rows, _ = list_options(view, networks.belief)
                values = networks.value(rows)[:, 0]
                choice = (values + random.gumbel(0, noise, len(moves))).argmax()
                plan = moves[choice]
                rows = rows.astype(np.float16)
                steps.append((rows[choice].copy(), rows[values.argmax()].copy()))
                for move, row in zip(moves[-2:], rows[-2:], strict=True):
                    if move.action is Action.KNOCK and move is not plan:
                        chosen.append(row.copy())
                        best.append(chosen[-1])
                        steps_left.append(0)
                        outcomes.append((*scores, _margin(_if_knocked(game, move))))
            if game.phase is Phase.DRAW and plan.action is not Action.DRAW_STOCK:
                game.apply(Move(Action.TAKE_UPCARD))
            game.apply(plan)
        margins.append(_margin(game.results[-1]))
        chosen += [row for row, _ in steps]
        best += [row for _, row in steps]
        steps_left += reversed(range(len(steps)))
        outcomes += [(*scores, margins[-1])] * len(steps)
    return Experience(*map(np.array, (chosen, best, steps_left, outcomes, margins)))


def _margin(result: HandResult) -> int:
    return result.points_for(0) - result.points_for(1)


def _if_knocked(game: GinGame, knock: Move) -> HandResult:
    cards = [*game.hands[0], game.discards[-1]] if game.phase is Phase.DRAW else game.hands[0]
    shown = best_melds(card for card in cards if card is not knock.card)
    hers = game.hands[1]
    melds = best_arrangement(hers).rows
    laid_off = lay_offs(declared_melding(hers, melds).loose, shown.melds)
    return score_hand(GINNY64, Ending.KNOCK, 0, [shown, declared_melding(hers, melds, laid_off, shown.melds)])


def winning_chances(margins: Integers) -> NDArray[np.float64]:
    """The chance of winning the game from each pair of scores, if hands go as these did."""
    sizes, counts = np.unique(margins[margins != 0], return_counts=True)
    chances = np.zeros((3 * _GOAL, 3 * _GOAL))
    chances[_GOAL:, :_GOAL] = 1
    for mine in reversed(range(_GOAL)):
        for hers in reversed(range(_GOAL)):
            chances[mine, hers] = _after(chances, mine, hers, sizes) @ counts / counts.sum()
    return chances


def _after(
    chances: NDArray[np.float64], mine: int | Integers, hers: int | Integers, margin: int | Integers
) -> NDArray[np.float64]:
    return np.asarray(chances[mine + np.maximum(margin, 0), hers + np.maximum(-margin, 0)])


def learning_targets(experience: Experience, network: Network, chances: NDArray[np.float64]) -> Floats:
    mine, hers, margin = experience.outcomes.T
    won, lost = _after(chances, mine, hers, 20), _after(chances, mine, hers, -20)
    targets: Floats = (40 * (_after(chances, mine, hers, margin) - (won + lost) / 2) / (won - lost)).astype(
        np.float32
    )

    chosen_values = _values(network, experience.chosen)
    best_values = chosen_values.copy()
    explored = (experience.chosen != experience.best).any(axis=1)
    best_values[explored] = np.maximum(best_values[explored], _values(network, experience.best[explored]))
    for distance in range(1, experience.steps_left.max() + 1):
        steps = np.flatnonzero(experience.steps_left == distance)
        targets[steps] = best_values[steps + 1] + _LAMBDA * (targets[steps + 1] - chosen_values[steps + 1])
    return targets


def _values(network: Network, rows: NDArray[np.float16]) -> Floats:
    parts = np.array_split(rows, len(rows) // 2048 + 1)
    return np.concatenate([network(part.astype(np.float32))[:, 0] for part in parts])


def fit(
    adam: Adam, rows: NDArray[np.float16], targets: Floats, rate: float, random: np.random.Generator
) -> None:
    """One pass over the rows, with a learning rate that falls to nothing."""
    batches = np.array_split(random.permutation(len(rows)), len(rows) // _BATCH + 1)
    for number, batch in enumerate(batches):
        adam.step(rows[batch].astype(np.float32), targets[batch, None], rate * (1 - number / len(batches)))
