"""What one seat knows of a hand of Hearts, and what it may do."""

from dataclasses import dataclass
from enum import Enum
from itertools import combinations

from cardgames.cards import Card, Suit
from cardgames.hearts.moves import Action, Move
from cardgames.hearts.tricks import Trick, penalty

CARDS_PASSED = 3


class Direction(Enum):
    """Where the cards are passed. The value counts seats in the order of play, which runs leftwards."""

    LEFT = 1
    RIGHT = -1
    ACROSS = 2
    HOLD = 0


@dataclass(frozen=True)
class HeartsView:
    seat: int
    to_move: int | None  # None between hands
    hand: tuple[Card, ...]  # sorted
    hand_sizes: tuple[int, ...]
    direction: Direction
    passed: tuple[Card, ...]  # by this seat
    received: tuple[Card, ...]  # empty until every seat has passed
    trick: Trick | None  # the one on the table; None while cards are being passed
    tricks: tuple[Trick, ...]  # finished
    taken: tuple[int, ...]  # each seat's points in this hand
    scores: tuple[int, ...]

    @property
    def seats(self) -> int:
        return len(self.scores)

    @property
    def hearts_broken(self) -> bool:
        """True once a heart or the queen of spades has fallen in a finished trick."""
        return any(self.taken)

    @property
    def playable(self) -> tuple[Card, ...]:
        """The cards that may go to the trick. Each limit gives way when it would leave no card."""
        if self.trick is None:
            return self.hand
        if not self.trick.cards:
            leads = tuple(card for card in self.hand if self.hearts_broken or card.suit is not Suit.HEARTS)
            return leads or self.hand
        led = self.trick.suit
        following = tuple(card for card in self.hand if card.suit is led)
        if following or self.tricks:
            return following or self.hand
        return tuple(card for card in self.hand if not penalty([card])) or self.hand

    def legal_moves(self) -> list[Move]:
        if self.to_move != self.seat:
            return []
        if self.trick is None:
            return [Move(Action.PASS, cards) for cards in combinations(self.hand, CARDS_PASSED)]
        return [Move.playing(card) for card in self.playable]

    def refusal(self, move: Move) -> str | None:
        """Why the move is not allowed now, or None if it is."""
        if self.to_move is None:
            return "the hand is over"
        if self.to_move != self.seat:
            return "it is not your turn"
        for card in move.cards:
            if card not in self.hand:
                return f"{card} is not in your hand"
        if self.trick is None:
            is_pass = move.action is Action.PASS and len(set(move.cards)) == len(move.cards) == CARDS_PASSED
            return None if is_pass else "choose three different cards to pass"
        if move.action is Action.PASS or len(move.cards) != 1:
            return "play one card to the trick"
        return None if move.cards[0] in self.playable else self._limit_on_play(self.trick)

    def _limit_on_play(self, trick: Trick) -> str:
        if not trick.cards:
            return "hearts cannot be led until a heart or the queen of spades has been played"
        if self.playable[0].suit is trick.suit:
            return f"you must follow suit: {trick.suit.name.lower()} were led"
        return "no heart, nor the queen of spades, may be played to the first trick"
