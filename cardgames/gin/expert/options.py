"""The moves worth weighing on a turn, each as a row of features for the value network."""

from typing import NamedTuple

import numpy as np

from cardgames.cards import Card
from cardgames.gin.deadwood import least_deadwood, to_mask
from cardgames.gin.expert import prospects
from cardgames.gin.expert.belief import PROGRESS, gather_evidence, infer
from cardgames.gin.expert.network import Floats, Network
from cardgames.gin.moves import Action, Move
from cardgames.gin.view import GinView

_SITUATION = 6
_KIND = prospects.FEATURES + PROGRESS + _SITUATION
FEATURES = _KIND + 3
_STOCK, _KNOCK, _KEEPS_UPCARD = range(_KIND, FEATURES)

_WORTH_A_LOOK = 6  # a discard that breaks a meld is weighed only if it adds no more deadwood than this


class Options(NamedTuple):
    """At the draw the moves are the stock, and the discards or the knock that could follow the upcard."""

    moves: list[Move]
    rows: Floats
    chances: Floats  # what was inferred, by card and Chance


def eleven_cards(view: GinView) -> tuple[Card, ...]:
    """The hand, with the upcard while that is on offer."""
    return view.hand if len(view.hand) > view.rules.hand_size else (*view.hand, view.discards[-1])


def list_options(view: GinView, belief: Network) -> Options:
    cards = eleven_cards(view)
    evidence = gather_evidence(view, cards)
    chances = infer(belief, evidence)
    outlook = prospects.Prospects(chances, evidence.unseen)

    hand = to_mask(cards)
    counts = {card: least_deadwood(hand ^ card.bit, 0, 0) for card in sorted(cards)}
    most = least_deadwood(hand, 0, 0) + _WORTH_A_LOOK
    cheapest = min(counts, key=counts.__getitem__)
    at_draw = cards is not view.hand
    upcard = cards[-1] if at_draw else _upcard_just_taken(view)
    discards = [card for card, count in counts.items() if count <= most or card is cheapest]
    moves = [Move(Action.DISCARD, card) for card in discards if card is not upcard]
    if view.rules.knock_limit is not None and counts[cheapest] <= view.rules.knock_limit:
        moves.append(Move(Action.KNOCK, cheapest))
    if at_draw:
        moves.append(Move(Action.DRAW_STOCK))
    elif not moves:
        moves.append(Move(Action.DISCARD, upcard))

    rows = np.zeros((len(moves), FEATURES), np.float32)
    rows[:, prospects.FEATURES : _KIND] = [*evidence.progress.tolist(), *_situation(view)]
    for (action, card, _, _), row in zip(moves, rows, strict=True):
        left = card or cards[-1]
        outlook.describe(hand ^ left.bit, left, row)
        if action is Action.DRAW_STOCK:
            row[_STOCK] = 1
        elif action is Action.KNOCK:
            row[_KNOCK] = 1
        elif upcard:
            row[_KEEPS_UPCARD] = 1
    return Options(moves, rows, chances)


def _upcard_just_taken(view: GinView) -> Card | None:
    return view.history[-1].card if view.history and view.history[-1].action is Action.TAKE_UPCARD else None


def _situation(view: GinView) -> list[float]:
    """How near each side is to game, and the hand to being void."""
    mine, theirs = view.scores[view.seat], view.scores[1 - view.seat]
    return [
        theirs / 50,
        max(0, mine - 70) / 15,
        max(0, theirs - 70) / 15,
        view.stock_left <= 2,
        view.stock_left <= 3,
        max(0, 10 - view.stock_left) / 4,
    ]
