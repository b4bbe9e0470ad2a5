"""Ginny's turn, from the upcard to the discard."""

from collections.abc import Callable, Sequence
from functools import partial

from cardgames.cards import Card, cards_in
from cardgames.errors import CardGameError
from cardgames.gin.ginny.appraisal import Appraisal, combination_weight
from cardgames.gin.ginny.melding import best_arrangement, lay_offs
from cardgames.gin.ginny.memory import hand_in_order, seen_list
from cardgames.gin.ginny.weights import GinnyWeights
from cardgames.gin.moves import Action, Move
from cardgames.gin.view import GinView, Phase

_RESTORED_WEIGHTS = GinnyWeights()


class Ginny:
    """Plays as GINNY64 does, in either seat. She uses no chance, and a move depends on the view alone.

    >>> from cardgames.gin.game import GinGame
    >>> Ginny().choose(GinGame.ginny64(0, dealer=0).view(1))
    Move.parse('discard Tc')
    """

    def __init__(self, weights: GinnyWeights = _RESTORED_WEIGHTS) -> None:
        self.weights = weights

    def choose(self, view: GinView) -> Move:
        """Her move, except that she discards from an eleven-card gin if the rules demand it."""
        move = self.predict(view)
        if move.action is Action.GIN and move.card is None and not view.rules.optional_discard:
            return view.ways_out()[0]
        return move

    def predict(self, view: GinView) -> Move:
        """The program's very move, even an eleven-card gin that the rules do not allow."""
        if not (view.rules.extra_card and view.rules.lay_offs):
            raise CardGameError(f"Ginny plays by GINNY64's rules only, not those of {view.rules.name}")
        hand = hand_in_order(view)
        if view.phase is Phase.REPLY:
            return _reply(hand, view)

        turns = sum(seat == view.seat and action is Action.DISCARD for seat, action, _ in view.history)
        weight = combination_weight(self.weights, view.scores[1 - view.seat], turns)
        seen = seen_list(view.history, view.seat)
        appraise = partial(Appraisal, seen=seen, weight=weight, weights=self.weights)
        if len(hand) > view.rules.hand_size:
            return _end_turn(hand, appraise)
        assert view.upcard is not None
        return Move(
            Action.TAKE_UPCARD if appraise([*hand, view.upcard]).wants_upcard() else Action.DRAW_STOCK
        )


def _end_turn(hand: list[Card], appraise: Callable[[Sequence[Card]], Appraisal]) -> Move:
    appraisal = appraise(hand)
    if not appraisal.loose_cards:
        return Move(Action.GIN, None, best_arrangement(hand).rows)
    if appraisal.has_gin():
        return _go_out(Action.GIN, hand, appraisal.loose_cards[0])
    if appraisal.wants_to_knock():
        return _go_out(Action.KNOCK, hand, appraisal.highest_loose_card())

    # With the discard moved to the end, its combinations no longer count, so she thinks again.
    discard = appraisal.least_wanted_card()
    hand = _moved_to_end(hand, discard)
    second_thoughts = appraise(hand)
    if second_thoughts.wants_to_knock():
        return _go_out(Action.KNOCK, hand, second_thoughts.highest_loose_card())
    return Move(Action.DISCARD, discard)


def _go_out(action: Action, hand: list[Card], discard: Card) -> Move:
    return Move(action, discard, best_arrangement(_moved_to_end(hand, discard)[:-1]).rows)


def _moved_to_end(hand: list[Card], card: Card) -> list[Card]:
    """The hand with this card and the last exchanged."""
    swapped = hand.copy()
    swapped[hand.index(card)], swapped[-1] = hand[-1], card
    return swapped


def _reply(hand: list[Card], view: GinView) -> Move:
    """She never breaks a meld in order to lay off."""
    arrangement = best_arrangement(hand)
    targets = view.shown.melds if view.shown and view.may_lay_off else ()
    return Move(Action.COUNT, None, arrangement.rows, lay_offs(cards_in(arrangement.loose), targets))
