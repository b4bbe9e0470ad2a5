"""Inference: what the opponent's takes, refusals and discards say about each of the 52 cards.

One network is applied to every card. It sees the evidence on that card and on those that could meld with
it, and the state of the hand as a whole.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardgames.cards import DECK, Card
from cardgames.gin.deadwood import to_mask
from cardgames.gin.expert.network import Floats, Network
from cardgames.gin.moves import Action
from cardgames.gin.view import GinView


class Mark(IntEnum):
    """The evidence on a card."""

    MINE = 0
    TAKEN = 1  # by the opponent, who still holds it
    THROWN = 2  # by the opponent
    REFUSED = 3  # by the opponent
    PICKED_UP = 4  # by me, in the opponent's sight
    UNSEEN = 5
    THROWN_LATELY = 6
    REFUSED_LATELY = 7


class Chance(IntEnum):
    """What is inferred of a card."""

    MELDED = 0  # the opponent holds it in a meld
    LOOSE = 1  # the opponent holds it as deadwood
    THROWN_NEXT = 2  # it will be the opponent's next discard
    WANTED = 3  # the opponent could meld it
    LAID_OFF = 4  # it fits one of the opponent's melds


class Evidence(NamedTuple):
    marks: Floats  # by card and Mark
    progress: Floats  # of the hand as a whole
    unseen: int  # a mask of the cards that may be in the stock


_FADING = 0.7  # how much less a move says for each turn since
_ALL = to_mask(DECK)
_CARDS = np.arange(52)
_RANKS = np.eye(13, dtype=np.float32)[[card.rank - 1 for card in DECK]]


def _neighbourhoods() -> Floats:
    """For each card: those up to three away in its suit, then the other suits' at and beside its rank."""
    rank, suit = _CARDS % 13, _CARDS // 13
    step, same_suit = rank[None, :] - rank[:, None], suit[None, :] == suit[:, None]
    groups = [same_suit & (step == away) for away in range(-3, 4)]
    groups += [~same_suit & (step == away) for away in range(-1, 2)]
    return np.stack(groups, axis=1).reshape(-1, 52).astype(np.float32)


_NEIGHBOURHOODS = _neighbourhoods()
_LOCAL = len(_NEIGHBOURHOODS) // 52 * len(Mark)
PROGRESS = 11
INPUTS = _LOCAL + 13 + PROGRESS


def gather_evidence(view: GinView, cards: tuple[Card, ...]) -> Evidence:
    """From the history, and my eleven `cards`: the hand, with the upcard if that is still on offer."""
    mine = to_mask(cards)
    taken = picked_up = 0
    thrown: list[Card] = []  # one for each of the opponent's turns
    refused: dict[Card, int] = {}  # with the turn
    last_take = takes = 0
    offer = None
    for seat, action, card in view.history:
        if seat == view.seat:
            if action is Action.DISCARD:
                offer = card
            elif action is Action.TAKE_UPCARD and card:
                picked_up |= card.bit
        elif card is None:
            if offer:
                refused[offer] = len(thrown)
        elif action is Action.DISCARD:
            thrown.append(card)
            taken &= ~card.bit
        else:
            taken |= card.bit
            takes, last_take = takes + 1, len(thrown)

    turns = len(thrown)
    unseen = _ALL & ~(mine | taken | to_mask(thrown) | to_mask(refused))
    marks = np.zeros((len(Mark), 52), np.float32)
    marks[: Mark.THROWN_LATELY] = _bits(mine, taken, to_mask(thrown), to_mask(refused), picked_up, unseen)
    for turn, card in enumerate(thrown):
        marks[Mark.THROWN_LATELY, card] = _FADING ** (turns - 1 - turn)
    for card, turn in refused.items():
        marks[Mark.REFUSED_LATELY, card] = _FADING ** (turns - 1 - turn)

    latest_points = [card.points / 10 for card in thrown[:-5:-1]]
    progress = [
        min(turns, 16) / 8,
        min(turns, 4) / 4,
        view.stock_left / 16,
        min(takes, 6) / 2,
        taken.bit_count() / 2,
        min(turns - last_take, 10) / 5,
        view.scores[view.seat] / 50,
        *latest_points,
        *[1.0] * (4 - len(latest_points)),
    ]
    return Evidence(marks.T, np.array(progress, np.float32), unseen)


def belief_inputs(marks: Floats, progress: Floats) -> Floats:
    """The network's rows, by case and card, for the evidence of several cases."""
    cases = len(marks)
    inputs = np.empty((cases, 52, INPUTS), np.float32)
    inputs[:, :, :_LOCAL] = (_NEIGHBOURHOODS @ marks).reshape(cases, 52, _LOCAL)
    inputs[:, :, _LOCAL:-PROGRESS] = _RANKS
    inputs[:, :, -PROGRESS:] = progress[:, None, :]
    return inputs.reshape(-1, INPUTS)


def infer(network: Network, evidence: Evidence) -> Floats:
    """Probabilities by card and Chance."""
    marks = evidence.marks
    chances = logistic(network(belief_inputs(marks[None], evidence.progress[None])))
    hidden = marks[:, Mark.UNSEEN] + marks[:, Mark.TAKEN]
    chances[:, : Chance.WANTED] *= hidden[:, None]
    return chances


def logistic(logits: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(0.5 * logits)  # unlike exp, it cannot overflow
    return chances


def _bits(*masks: int) -> NDArray[np.int64]:
    bits: NDArray[np.int64] = np.array(masks)[:, None] >> _CARDS & 1
    return bits
