"""Measures luck, for the expert's training, which then need not average it away. Compiled.

A measure is what happened less what was to be expected. Its mean is zero whatever was played before, so
taking it out of a result leaves every move's worth as it was. It looks at hidden cards: no player may use it.

Only draws are measured. Her hand's luck could be set only against the beliefs, and a player so trained
learns to go where those are wrong.
"""

from cardgames.gin import actions, deadwood, masks
from cardgames.gin.expert.network import Floats
from cardgames.gin.quick_hand import QuickHand

_MY_DRAW, _HER_DRAW = 0, 13  # where the measures of each start
MEASURES = _MEASURES = 26

_STOCK, _DISCARD, _KNOCK = actions.STOCK, actions.DISCARD, actions.KNOCK
_KNOCK_LIMIT = 10


def play_with_luck(table: QuickHand, action: int, luck: Floats) -> None:
    """Make a legal move, and add to `luck` what it meets."""
    if luck.shape[0] != _MEASURES:
        raise ValueError("the array has the wrong shape")
    if action == _STOCK and table.is_legal(action):
        _measure_draw(table, table.hand, table.hers.held(10), _MY_DRAW, luck)
    elif _DISCARD <= action < _KNOCK and table.is_legal(action):
        discard = masks.bit(action - _DISCARD)
        if not table.her_answers(discard)[0]:
            _measure_draw(table, table.hers.held(10), table.hand ^ discard, _HER_DRAW, luck)
    table.play(action)


def _measure_draw(table: QuickHand, hand: int, other: int, start: int, luck: Floats) -> None:
    """What the next card does for `hand`, less what the stock's cards do on average."""
    stock = rest = table.stock()
    loose, fillers = deadwood.loose_cards(hand), masks.fillers(hand)
    gifts = masks.fillers(other) & ~fillers  # likely to be thrown, and taken
    while rest:
        card = masks.lowest_card(rest)
        rest &= rest - 1
        bit = masks.bit(card)
        weight = (card == table.next_card()) - 1.0 / table.stock_left
        left = masks.without_highest(deadwood.loose_cards(hand | bit) if fillers & bit else loose | bit)
        count, size = deadwood.points(left), masks.size(left)
        may_knock = 0 < count <= _KNOCK_LIMIT
        knocks = may_knock and (table.she_knocks_with(card) if start == _HER_DRAW else size > 1)
        luck[start] += weight * (count == 0)
        luck[start + 1] += weight * may_knock
        luck[start + 2] += weight * knocks
        luck[start + 3] += weight * knocks * count / 5.0
        luck[start + 4] += weight * min(count, 20) / 10.0
        luck[start + 5] += weight * count / 20.0
        luck[start + 6] += weight * size / 3.0
        luck[start + 7] += weight * (size <= 1)
        luck[start + 8] += weight * (size <= 2)
        luck[start + 9] += weight * (size <= 4)
        luck[start + 10] += weight * masks.size(masks.fillers(hand | bit) & stock) / 4.0
        if gifts & bit:
            luck[start + 11] += weight
            luck[start + 12] += weight * (masks.size(deadwood.loose_cards(other | bit)) <= 1)
