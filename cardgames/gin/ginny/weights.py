"""The numbers in Ginny's strategy that the damaged dump does not settle."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class GinnyWeights:
    """The defaults are the restoration's guesses and inferences; an intact copy may differ.

    W is what one live two-card combination is worth to her.
    """

    base: int = 8  # of W, before the opponent's score and her turns are counted
    lowest_score_step: int = 20  # W gains 1 while the opponent's score is below this, and 40, 60 and 80
    cap_from: int = 11  # a W of this or more becomes `cap`
    cap: int = 10
    floor_below: int = 2  # a W below this becomes `floor`
    floor: int = 2
    half_extra: int = 0  # added to half of W, which is rounded up
    dead_combination: int = 0  # the worth of a combination that cannot be filled

    melded_bonus: int = 10  # the low-card bonus of a melded card
    bonus_origin: int = 10  # a loose card's bonus is this less its rank
    speculation_origin: int = 10  # the upcard's points are taken to be this less its bonus
    set_danger: int = 3  # the ways in which an opponent could make a set with a card
    run_danger: int = 1  # for each of the three runs that a card could be in
    least_prospects: int = 0  # what a melding in threes must beat

    two_combinations_from: int = 4  # with this many loose cards, playing on takes two live combinations
    plays_for_gin_at: int = 2  # with this many loose cards she does not knock
    always_plays_for_gin: bool = True  # if not, that number is weighed as if it were her prospects
