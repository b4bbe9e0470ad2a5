"""Lists the ways to play a turn, each with its row of features for the value network. Compiled.

A row holds a hand's prospects, the progress of the hand, the scores, the kind of plan, and a further look.
"""

from cardgames.gin import actions, deadwood, masks
from cardgames.gin.expert import evidence, prospects
from cardgames.gin.expert.network import Floats
from cardgames.gin.expert.prospects import Prospects

_PROGRESS = prospects.FEATURES
_SITUATION = _PROGRESS + evidence.PROGRESS
_DRAWS, _KNOCKS, _KEEPS_UPCARD, _STAKES = range(_SITUATION + 6, _SITUATION + 10)
_FURTHER = _STAKES + 4
FEATURES = _FEATURES = _FURTHER + prospects.FURTHER_FEATURES
KNOCK_FEATURE = _KNOCKS
MOST_PLANS = 13

_STOCK, _DISCARD, _KNOCK = actions.STOCK, actions.DISCARD, actions.KNOCK
_WORTH_A_LOOK = 6  # a discard that breaks a meld is weighed only if it adds no more deadwood than this


def sensible_plans(cards: int, upcard: int, at_draw: bool, knock_limit: int) -> list[int]:
    """As actions. `cards` are eleven, with the `upcard` that is on offer or was just taken (or else -1)."""
    plans = []
    most = deadwood.least_deadwood(cards, 0, 0) + _WORTH_A_LOOK
    cheapest, least = 0, 1000
    for card in range(52):
        if cards >> card & 1:
            count = deadwood.least_deadwood(cards ^ masks.bit(card), 0, 0)
            if count < least:
                cheapest, least = card, count
            if count <= most and card != upcard:
                plans.append(_DISCARD + card)
    if least > most and cheapest != upcard:
        plans.append(_DISCARD + cheapest)
    if least <= knock_limit:
        plans.append(_KNOCK + cheapest)
    if at_draw:
        plans.append(_STOCK)
    return plans or [_DISCARD + upcard]


def describe_plans(
    plans: list[int],
    cards: int,
    upcard: int,
    stock_left: int,
    score: int,
    her_score: int,
    outlook: Prospects,
    progress: Floats,
    rows: Floats,
) -> None:
    """Fill a row for each plan."""
    if (
        rows.shape[0] < len(plans)
        or rows.shape[1] != _FEATURES
        or progress.shape[0] != _SITUATION - _PROGRESS
    ):
        raise ValueError("the arrays have the wrong shapes")
    for index in range(len(plans)):
        plan, row = plans[index], rows[index]
        left = upcard if plan == _STOCK else (plan - _DISCARD) % 52
        kept = cards ^ masks.bit(max(left, 0))
        outlook.describe(kept, left, row)
        outlook.describe_further(kept, left, _FURTHER)
        for place in range(_PROGRESS, _SITUATION):
            row[place] = progress[place - _PROGRESS]
        row[_SITUATION] = her_score / 50.0
        row[_SITUATION + 1] = max(0, score - 70) / 15.0
        row[_SITUATION + 2] = max(0, her_score - 70) / 15.0
        row[_SITUATION + 3] = stock_left <= 2
        row[_SITUATION + 4] = stock_left <= 3
        row[_SITUATION + 5] = max(0, 10 - stock_left) / 4.0
        row[_DRAWS] = plan == _STOCK
        row[_KNOCKS] = plan >= _KNOCK
        row[_KEEPS_UPCARD] = _DISCARD <= plan < _KNOCK and upcard >= 0
        count = deadwood.least_deadwood(kept, 0, 0)
        row[_STAKES] = _wins_game(score + outlook.her_count - count)  # by a knock
        row[_STAKES + 1] = _wins_game(score + outlook.her_count + 25)  # by gin
        row[_STAKES + 2] = _wins_game(her_score + count + 25)
        row[_STAKES + 3] = _wins_game(her_score + count - 6)


def _wins_game(score: float) -> float:
    return max(0.0, min((score - 90) / 10, 2.0))
