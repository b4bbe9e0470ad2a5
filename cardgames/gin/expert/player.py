"""The expert infers the opponent's hand, describes each option's prospects, and takes the one worth most."""

from typing import NamedTuple

from cardgames.errors import CardGameError, IllegalMoveError
from cardgames.gin.deadwood import cheapest_discard, least_deadwood, to_mask
from cardgames.gin.expert import reasons
from cardgames.gin.expert.network import Networks, trained_networks
from cardgames.gin.expert.options import eleven_cards, list_options
from cardgames.gin.melds import best_discard
from cardgames.gin.moves import Action, Move
from cardgames.gin.view import GinView, Phase


class Advice(NamedTuple):
    move: Move
    reason: str  # one line


class Expert:
    """Uses no chance, and nothing but the view.

    >>> from cardgames.gin.game import GinGame
    >>> Expert().advise(GinGame.ginny64(0, dealer=1).view(0)).move.action
    <Action.DISCARD: 'discard'>
    """

    def __init__(self, networks: Networks | None = None) -> None:
        self._networks = networks or trained_networks()

    def choose(self, view: GinView) -> Move:
        return self.advise(view).move

    def advise(self, view: GinView) -> Advice:
        if not (view.rules.extra_card and view.rules.lay_offs):
            raise CardGameError(f"the expert knows GINNY64's rules only, not those of {view.rules.name}")
        if view.phase is Phase.OVER or view.to_move != view.seat:
            raise IllegalMoveError("there is no move to make")
        if view.phase is Phase.REPLY:
            return Advice(Move(Action.COUNT), reasons.for_count(view))
        if gin := gin_in_hand(view):
            return Advice(first_step(gin, view), reasons.for_gin(view))
        options = list_options(view, self._networks.belief)
        values = self._networks.value(options.rows)[:, 0]
        plan = options.moves[values.argmax()]
        return Advice(first_step(plan, view), reasons.for_plan(plan, view, options, values))


def gin_in_hand(view: GinView) -> Move | None:
    """The gin that the hand allows, with the upcard if that is on offer."""
    cards = eleven_cards(view)
    hand = to_mask(cards)
    return (
        None if least_deadwood(hand ^ cheapest_discard(hand), 0, 0) else Move(Action.GIN, best_discard(cards))
    )


def first_step(plan: Move, view: GinView) -> Move:
    """At the draw, any plan but the stock begins with the upcard."""
    needs_upcard = len(view.hand) == view.rules.hand_size and plan.action is not Action.DRAW_STOCK
    return Move(Action.TAKE_UPCARD) if needs_upcard else plan
