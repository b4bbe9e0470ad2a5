"""A person's seat at one match: picking and arranging cards, and waiting while the others play."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cardgames.cards import Card
from cardgames.errors import IllegalMoveError
from ginny64.table.frontend import Command, Cue, Frontend, Question
from ginny64.table.match import NEXT_HAND
from ginny64.table.saves import Saved
from ginny64.table.scene import YOU, Choice, Group, Pile, Scene
from ginny64.ui.card_names import card_name

# Pauses in seconds, at the brisk speed.
_BEFORE_A_MOVE = 0.55
_AFTER_THE_DEAL = 1.3
_INTERLUDE = 1.2
_BEFORE_AN_UNASKED_DEAL = 6.0

_KEYS_OF_CHOICES = frozenset("sukgp")
_CARD_IN_TEXT = re.compile(r"\b[A2-9TJQK][dhcs]\b")


class Message(NamedTuple):
    text: str
    is_refusal: bool = False


class Sitting:
    def __init__(
        self,
        saved: Saved,
        frontend: Frontend,
        on_change: Callable[[Saved], None],
        play_again: Callable[[], None],
    ) -> None:
        self.match, self._order = saved
        self.cursor = 0  # a place in the hand
        self.message: Message | None = None
        self._frontend = frontend
        self._on_change = on_change
        self._play_again = play_again
        self._interlude: Scene | None = None
        self._since = frontend.now()
        self.scene = self._set_scene()
        if self.scene.to_move == YOU:
            frontend.sound(Cue.YOUR_TURN)

    @property
    def hand(self) -> list[Card]:
        """The player's cards, from left to right."""
        return [card for card in self.scene.seats[YOU].cards if card]

    def tick(self, slowness: float) -> bool:
        """Let whatever is due happen by itself, with pauses stretched by `slowness`. Says if anything did."""
        game, waited = self.match.game, self._frontend.now() - self._since
        if self._interlude:
            due = waited >= _INTERLUDE * slowness
        elif game.hand_over:
            due = (
                self.match.presenter.deals_unasked and not game.is_over and waited >= _BEFORE_AN_UNASKED_DEAL
            )
        else:
            pause = _BEFORE_A_MOVE if self.match.presenter.story else _AFTER_THE_DEAL
            due = game.to_move != YOU and waited >= pause * slowness
        if due and self._interlude:
            self._end_interlude()
        elif due:
            self._play(NEXT_HAND if game.hand_over else self.match.computer_move())
        return due

    def pick(self, card: Card) -> None:
        self.cursor = self.hand.index(card)
        self._attempt(partial(self.match.presenter.pick, card))

    def choose(self, choice: Choice) -> None:
        attempt = partial(self._attempt, choice.make)
        if choice.warning:
            answers = (Command("Yes", "Y", attempt), Command("No", "N"))
            self._frontend.ask(Question(f"{choice.label}?", choice.warning, answers, usual=1))
        else:
            attempt()

    def pick_pile(self, pile: Pile) -> None:
        if choice := next((choice for choice in self.scene.choices if choice.pile is pile), None):
            self.choose(choice)
        else:
            self._refuse_for_now()

    def move_card(self, card: Card, place: int) -> None:
        if card in self.hand and not self.scene.result:
            order = [other for other in self.hand if other is not card]
            self.cursor = max(0, min(place, len(order)))
            order.insert(self.cursor, card)
            self._reorder(tuple(order))

    def arrange(self) -> None:
        """Go back to having the hand sorted."""
        self._reorder(())

    def hint(self) -> None:
        if self.scene.to_move == YOU:
            self.message = Message(f"Hint: {self.match.presenter.phrase(YOU, self.match.computer_move())}")

    def press(self, key: str) -> bool:
        """Act on a key, given as a character or a name such as `left`. Says if it has a use here."""
        key = "enter" if key == " " else key
        hand = self.hand
        if choice := next((choice for choice in self.scene.choices if choice.key.lower() == key), None):
            self.choose(choice)
        elif hand and key in ("left", "right"):
            self.cursor = (self.cursor + (1 if key == "right" else -1)) % len(hand)
        elif hand and key in ("shift-left", "shift-right", "<", ">", ",", "."):
            self.move_card(hand[self.cursor], self.cursor + (1 if key in ("shift-right", ">", ".") else -1))
        elif hand and key == "enter":
            self.pick(hand[self.cursor])
        elif key in _KEYS_OF_CHOICES:
            self._refuse_for_now()
        else:
            return False
        return True

    def _attempt(self, make: Callable[[], object]) -> None:
        if self._is_anothers_turn():
            self._refuse_for_now()
            return
        self.message = None
        self._interlude = None
        try:
            if (move := make()) is not None:
                self._play(move)
        except IllegalMoveError as error:
            self._refuse(str(error))
        self.scene = self._set_scene()

    def _is_anothers_turn(self) -> bool:
        return not self.match.game.hand_over and self.match.game.to_move != YOU

    def _refuse_for_now(self) -> None:
        if self._is_anothers_turn():
            self._refuse(f"it is {self.match.presenter.name(self.match.game.to_move)}'s turn")
        elif self.scene.to_move == YOU:
            self._refuse(f"not now. {self.scene.prompt}")

    def _refuse(self, reason: str) -> None:
        text = _CARD_IN_TEXT.sub(lambda name: card_name(Card.parse(name[0])), reason)
        self.message = Message(text[0].upper() + text[1:], is_refusal=True)
        self._frontend.sound(Cue.REFUSED)

    def _play(self, move: object) -> None:
        is_computers = self._is_anothers_turn()
        self.match.play(move)
        if move == NEXT_HAND:
            self._order = ()
        else:
            self._interlude = self.match.presenter.interlude()
        self._frontend.sound(Cue.CARD)
        self._move_on()
        if not is_computers or self.match.game.hand_over:  # on resuming, she would make the same move again
            self._on_change(Saved(self.match, self._order))

    def _end_interlude(self) -> None:
        self._interlude = None
        self._move_on()

    def _move_on(self) -> None:
        was_to_move = self.scene.to_move
        self.message = None
        self._since = self._frontend.now()
        self.scene = self._set_scene()
        if self.scene.to_move == YOU != was_to_move:
            self._frontend.sound(Cue.YOUR_TURN)
        elif self.scene.result and self.match.game.winner == YOU:
            self._frontend.sound(Cue.WON)

    def _reorder(self, order: tuple[Card, ...]) -> None:
        self._order = order
        self.scene = self._set_scene()
        self._on_change(Saved(self.match, order))

    def _set_scene(self) -> Scene:
        presenter = self.match.presenter
        scene = self._interlude or replace(presenter.scene(), result=presenter.result())
        own = scene.seats[YOU]
        self.cursor = max(0, min(self.cursor, len(own.cards) - 1))
        if scene.result:
            next_hand = Choice("Next hand", "Enter", lambda: NEXT_HAND)
            again = Choice("Play again", "Enter", self._play_again)
            return replace(scene, choices=(again if self.match.game.is_over else next_hand,))
        if self._order:
            kept = [card for card in self._order if card in own.cards]
            self._order = (*kept, *(card for card in own.cards if card and card not in kept))
            scene = replace(scene, seats=(replace(own, groups=(Group(self._order),)), *scene.seats[1:]))
        return scene
