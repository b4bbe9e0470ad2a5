"""One game from the first deal on. Its seed and its list of moves are enough to play it again."""

import secrets

from cardgames.catalogue import Variant
from ginny64.table.presenters import presenter_for

NEXT_HAND = "deal"
LARGEST_SEED = 2**63 - 1
_NEW_SEEDS = 1_000_000  # short enough to note down


class Match:
    def __init__(self, variant: Variant, opponents: int | None = None, seed: int | None = None) -> None:
        self.variant = variant
        self.seed = secrets.randbelow(_NEW_SEEDS) if seed is None else seed
        self.game = variant.new_game(opponents, self.seed)
        self.opponents = self.game.seats - 1
        self.presenter = presenter_for(self.game)
        self.moves: list[str] = []

    @property
    def hand_number(self) -> int:
        """Of the hand on the table, from 1."""
        return self.game.hands_played + (not self.game.hand_over)

    def computer_move(self) -> object:
        """What the computer would do in the seat to move, from that seat's view."""
        # A player for each move, so that neither a hint nor a resumption changes what she does by chance.
        player = self.variant.new_player(len(self.moves))
        return player.choose(self.game.view(self.game.to_move))

    def play(self, move: object) -> None:
        """Make a move, or raise IllegalMoveError and change nothing."""
        if move == NEXT_HAND:
            self.game.next_hand()
            self.presenter.story.clear()
        else:
            seat = self.game.to_move
            self.game.apply(move)
            self.presenter.narrate(seat, move)
        self.moves.append(str(move))

    def play_text(self, text: str) -> None:
        self.play(text if text == NEXT_HAND else self.variant.parse_move(text))
