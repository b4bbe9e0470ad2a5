"""The four rule sets of the gin engine at the table."""

from functools import partial

from cardgames.cards import Card
from cardgames.gin.game import GinGame
from cardgames.gin.melds import Melding, best_melds
from cardgames.gin.moves import Action, Move
from cardgames.gin.rules import GINNY64, Scoring
from cardgames.gin.scoring import Ending, HandResult
from cardgames.gin.view import GinView, Phase
from ginny64.table.presenters.base import Presenter, counted
from ginny64.table.scene import YOU, Choice, Group, Pile, Piles, Result, Scene, Seat, backs
from ginny64.ui.card_names import card_name

_PHRASES = {
    Action.TAKE_UPCARD: "take the upcard",
    Action.DRAW_STOCK: "draw from the stock",
    Action.DISCARD: "discard {card}",
    Action.KNOCK: "knock, discarding {card}",
    Action.GIN: "declare gin, discarding {card}",
    Action.COUNT: "count the hand",
}


class GinPresenter(Presenter[GinGame, Move]):
    def name(self, seat: int) -> str:
        return "Ginny" if seat != YOU and self.game.rules == GINNY64 else super().name(seat)

    def scene(self) -> Scene:
        view = self.game.view(YOU)
        seats = tuple(self._seat(view, seat) for seat in range(view.rules.seats))
        piles = Piles(view.stock_left, view.discards)
        if view.phase is Phase.OVER or view.to_move != YOU:
            return Scene(seats, None if view.phase is Phase.OVER else view.to_move, piles=piles)
        if view.phase is Phase.DRAW:
            return Scene(seats, YOU, "Draw from the stock, or take the upcard", _draws(view), piles)
        if view.phase is Phase.REPLY:
            label = "Lay off and count" if view.may_lay_off else "Count"
            ending = self.says(1, "knock" if view.may_lay_off else "declare gin")
            return Scene(seats, YOU, ending, (Choice(label, "Enter", partial(Move, Action.COUNT)),), piles)
        choices = _ways_out(view)
        way_out = choices[0].label.lower().replace("gin", "go gin")
        return Scene(
            seats,
            YOU,
            f"You can {way_out}, or discard" if choices[0].ready else "Discard a card",
            choices,
            piles,
            playable=frozenset(view.hand),
            fresh=frozenset(event.card for event in view.history[-1:] if event.card),
        )

    def pick(self, card: Card) -> Move:
        return Move(Action.DISCARD, card)

    def phrase(self, seat: int, move: Move) -> str:
        return _PHRASES[move.action].format(card=move.card and card_name(move.card))

    def narrate(self, seat: int, move: Move) -> None:
        seen = self.game.view(YOU).history[-1].card
        if seen and move.action is Action.TAKE_UPCARD:
            self.tell(seat, f"take {card_name(seen)}")
        elif seen and move.action is Action.DRAW_STOCK:
            self.tell(seat, f"draw {card_name(seen)}")
        else:
            super().narrate(seat, move)

    def hand_result(self) -> Result:
        result = self.game.results[-1]
        points = counted(result.points, "point")
        if result.ending is Ending.FALSE_GIN:
            return Result(self.says(result.ender, "declare a false gin"), (f"{points} to each opponent",))
        if result.winner is None:
            return Result("The hand is void", ("Two cards are left in the stock, so nobody scores",))
        deed = {Ending.GIN: "go gin", Ending.KNOCK: "win the knock", Ending.UNDERCUT: "undercut the knock"}
        return Result(self.says(result.winner, deed[result.ending]), (points + self._reckoning(result),))

    def final_lines(self) -> tuple[str, ...]:
        final = self.game.final
        if final is None or not self.game.rules.game_bonus:
            return super().final_lines()
        return (f"With line and game bonuses: {self.each(final.totals)}", f"Final score: {final.score}")

    def _reckoning(self, result: HandResult) -> str:
        rules = self.game.rules
        if result.winner is None or rules.scoring is Scoring.BONUS_ONLY:
            return ""
        own, other = result.counts[result.winner], result.counts[1 - result.winner]
        if rules.scoring is Scoring.DIFFERENCE:
            parts = [f"deadwood {other} less {own}" if own else f"deadwood {other}"]
        else:
            parts = [f"melds {self.game.meldings[result.winner].meld_points}", f"deadwood {other}"]
        if bonus := {Ending.GIN: rules.gin_bonus, Ending.UNDERCUT: rules.undercut_bonus}.get(result.ending):
            parts.append(f"bonus {bonus}")
        return ": " + " + ".join(parts)

    def _seat(self, view: GinView, seat: int) -> Seat:
        if self.game.hand_over:
            return self._open_seat(seat, self.game.meldings[seat])
        if view.shown and seat != view.to_move:
            return self._open_seat(seat, view.shown)
        if seat == YOU:
            return self._open_seat(seat, best_melds(view.hand))
        size = view.rules.hand_size + (view.phase is Phase.DISCARD and seat == view.to_move)
        return Seat(self.name(seat), view.scores[seat], backs(size), "Dealer" if seat == view.dealer else "")

    def _open_seat(self, seat: int, melding: Melding) -> Seat:
        result = self.game.result
        if self.game.rules.scoring is Scoring.BONUS_ONLY:
            rest, note = "unmatched", f"{len(melding.loose)} unmatched"
        else:
            rest, note = "deadwood", f"Deadwood {melding.count}"
        if result and result.ending is Ending.GIN and seat == result.winner:
            note = "GIN!"
        groups = [Group(meld, "set" if meld[0].rank == meld[1].rank else "run") for meld in melding.melds]
        groups.append(Group(tuple(card for card, _ in melding.layoffs), "laid off"))
        groups.append(Group(tuple(sorted(melding.loose, key=lambda card: card.rank)), rest))
        shown = tuple(group for group in groups if group.cards)
        return Seat(self.name(seat), self.game.scores[seat], shown, note)


def _draws(view: GinView) -> tuple[Choice, ...]:
    assert view.upcard is not None
    return (
        Choice("Draw", "S", partial(Move, Action.DRAW_STOCK), pile=Pile.STOCK),
        Choice(f"Take {card_name(view.upcard)}", "U", partial(Move, Action.TAKE_UPCARD), pile=Pile.DISCARDS),
    )


def _ways_out(view: GinView) -> tuple[Choice, ...]:
    """Knock and gin, with the discard that leaves the least deadwood and then the most in melds."""
    counts = {card: best_melds(set(view.hand) - {card}).count for card in view.hand}
    card = min(view.hand, key=lambda card: (counts[card], card.points))
    count, rules = counts[card], view.rules
    warning = ""
    if count and rules.false_gin_penalty:
        warning = f"Your cards do not all meld. A false gin gives {rules.false_gin_penalty} to each opponent."
    gin = Choice("Gin", "G", partial(Move, Action.GIN, card), ready=count == 0, warning=warning)
    if rules.knock_limit is None or count == 0:
        return (gin,)
    may_knock = count <= rules.knock_limit
    label = f"Knock with {count}" if may_knock else "Knock"
    return (Choice(label, "K", partial(Move, Action.KNOCK, card), ready=may_knock), gin)
