"""The score of a hand and of a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from cardgames.gin.melds import Melding
from cardgames.gin.rules import GinRules, Scoring


class Ending(StrEnum):
    GIN = "gin"
    KNOCK = "knock"
    UNDERCUT = "undercut"
    VOID = "void"
    FALSE_GIN = "false gin"


@dataclass(frozen=True)
class HandResult:
    ending: Ending
    ender: int  # who knocked, declared gin or made the last discard
    winner: int | None  # None after a void hand, and after a false gin against several opponents
    points: int
    counts: tuple[int, ...]  # each seat's deadwood, after lay-offs

    def points_for(self, seat: int) -> int:
        scores = seat != self.ender if self.ending is Ending.FALSE_GIN else seat == self.winner
        return self.points if scores else 0


@dataclass(frozen=True)
class FinalScore:
    line_bonuses: tuple[int, ...]
    game_bonuses: tuple[int, ...]
    totals: tuple[int, ...]
    winner: int
    score: int  # the winner's margin in totals, never below 0, multiplied after a shut-out


def score_hand(rules: GinRules, ending: Ending, ender: int, meldings: Sequence[Melding]) -> HandResult:
    """The result of a hand. A knock that fails comes back as an undercut."""
    counts = tuple(melding.count for melding in meldings)
    defender = (ender + 1) % rules.seats
    if ending is Ending.VOID:
        return HandResult(ending, ender, None, 0, counts)
    if ending is Ending.FALSE_GIN:
        sole_opponent = defender if rules.seats == 2 else None
        return HandResult(ending, ender, sole_opponent, rules.false_gin_penalty or 0, counts)

    if ending is Ending.GIN:
        winner, loser, points = ender, defender, rules.gin_bonus
    elif counts[ender] < counts[defender]:
        winner, loser, points = ender, defender, 0
    else:
        ending, winner, loser, points = Ending.UNDERCUT, defender, ender, rules.undercut_bonus
    if rules.scoring is Scoring.DIFFERENCE:
        points += counts[loser] - counts[winner]
    elif rules.scoring is Scoring.MELDS_AND_DEADWOOD:
        points += meldings[winner].meld_points + counts[loser]
    return HandResult(ending, ender, winner, points, counts)


def score_game(rules: GinRules, scores: Sequence[int], hands_won: Sequence[int], winner: int) -> FinalScore:
    seats = range(rules.seats)
    line_bonuses = tuple(rules.line_bonus * won for won in hands_won)
    game_bonuses = tuple(rules.game_bonus if seat == winner else 0 for seat in seats)
    totals = tuple(scores[seat] + line_bonuses[seat] + game_bonuses[seat] for seat in seats)
    margin = max(0, totals[winner] - max(totals[seat] for seat in seats if seat != winner))
    shut_out = sum(scores) == scores[winner]
    return FinalScore(
        line_bonuses, game_bonuses, totals, winner, margin * rules.shut_out_factor if shut_out else margin
    )
