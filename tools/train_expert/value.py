"""The value network learns by playing the twin: fitted Q(lambda) on the hands played lately.

A hand's reward is the change that it makes in the chance of winning the game, scaled to read as points.
While it learns, the network has an output more for each measure of luck: what that luck is worth here.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cardgames.gin.expert.network import Floats, Network
from cardgames.gin.expert.plans import KNOCK_FEATURE
from cardgames.gin.rules import GINNY64
from tools.train_expert.fitting import Adam
from tools.train_expert.play import Experience, Integers

_LAMBDA = 0.6
_BATCH = 1024
_KNOCK_SCALE = 0.5  # no luck is taken out of a knock's result, so its error counts for less
_GOAL = GINNY64.target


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

    values, with_luck = predictions(network, experience)
    for distance in range(1, experience.steps_left.max() + 1):
        after = np.flatnonzero(experience.steps_left == distance) + 1
        surprise = targets[after] - with_luck[after]
        targets[after - 1] = values[after] + experience.regrets[after] + _LAMBDA * surprise
    return targets


def predictions(network: Network, experience: Experience) -> tuple[Floats, Floats]:
    """Each choice's value; and that value, given the luck that followed."""
    values, with_luck = np.zeros((2, len(experience.chosen)), np.float32)
    for start in range(0, len(values), _BATCH):
        batch = slice(start, start + _BATCH)
        outputs = network(experience.chosen[batch].astype(np.float32))
        values[batch], with_luck[batch] = (
            outputs[:, 0],
            (outputs * _terms(experience.luck[batch])).sum(axis=1),
        )
    return values, with_luck


def _terms(luck: NDArray[np.float16]) -> Floats:
    return np.hstack([np.ones((len(luck), 1), np.float32), luck.astype(np.float32)])


def fit(
    adam: Adam,
    rounds: Sequence[Experience],
    chances: NDArray[np.float64],
    rate: float,
    random: np.random.Generator,
) -> None:
    """Passes over the rounds, with new targets for each and a learning rate that falls to nothing."""
    choices = sum(len(experience.chosen) for experience in rounds)
    passes = max(2, min(12, 1_500_000 // choices))
    left = total = passes * choices
    for experience in [*rounds] * passes:
        targets = learning_targets(experience, adam.network, chances)
        for batch in np.array_split(random.permutation(len(targets)), len(targets) // _BATCH + 1):
            rows, terms = experience.chosen[batch].astype(np.float32), _terms(experience.luck[batch])
            scale = 1 - (1 - _KNOCK_SCALE) * rows[:, KNOCK_FEATURE, None]
            adam.step(rows, scale * targets[batch, None], rate * left / total, scale * terms)
            left -= len(batch)
