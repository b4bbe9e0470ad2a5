"""What Ginny makes of eleven cards: their worth, whether to knock, and which to throw.

She reckons in single bytes, and now and then a sum wraps round and changes her mind. `_below` compares
as she does.
"""

from collections.abc import Sequence
from itertools import combinations

from cardgames.cards import Card
from cardgames.gin.deadwood import points
from cardgames.gin.ginny.melding import arrangements, best_arrangement
from cardgames.gin.ginny.memory import CODES, SeenList
from cardgames.gin.ginny.weights import GinnyWeights

KNOCK_LIMIT = 10

_WITHOUT_MARK = bytes(code & 0xCF for code in range(256))
_WITHOUT_SUIT = bytes(code & 0x3F for code in range(256))
_RANK_ONLY = bytes(code & 0x0F for code in range(256))

Worths = dict[Card, int]  # of the loose cards, in the order of her hand


def _below(first: int, second: int) -> bool:
    return bool(first - second & 0x80)


def combination_weight(weights: GinnyWeights, opponent_score: int, turns: int) -> int:
    """W. It falls as the hand goes on and as the opponent nears game, and then she sheds points instead."""
    steps = sum(opponent_score < step for step in (weights.lowest_score_step, 40, 60, 80))
    weight = weights.base + steps - turns & 0xFF
    if not _below(weight, weights.cap_from):
        weight = weights.cap
    return weights.floor if _below(weight, weights.floor_below) else weight


class Appraisal:
    """Of a hand whose last card is the new one: the upcard she is offered, or the card she has drawn."""

    def __init__(self, hand: Sequence[Card], seen: SeenList, weight: int, weights: GinnyWeights) -> None:
        self._hand = hand
        self._new_card = hand[10]
        self._weight = weight
        self._weights = weights
        self._loose = loose = best_arrangement(hand).loose
        self.loose_cards = self._cards_of(loose)
        self._seen = seen.as_read(map(self._bonus, hand))

    def has_gin(self) -> bool:
        """She misses a gin that needs a worse melding of all eleven cards."""
        return len(self.loose_cards) <= 1

    def highest_loose_card(self) -> Card:
        return max(reversed(self.loose_cards), key=lambda card: card.points)

    def wants_to_knock(self) -> bool:
        """She knocks when she may, unless she has enough live combinations to play on for gin."""
        if points(self._loose) - self.highest_loose_card().points > KNOCK_LIMIT:
            return False
        worths = self._combination_worths(self.loose_cards)
        # She leaves out the last card's combinations, although it is her highest that she would throw.
        prospects = _prospects(worths) - (worths.get(self._new_card, 0) & ~1) & 0xFF
        one_combination = self._weight & ~1
        if len(worths) >= self._weights.two_combinations_from:
            return _below(prospects // 2, one_combination)
        if len(worths) == self._weights.plays_for_gin_at:
            return not self._weights.always_plays_for_gin and _below(len(worths), one_combination)
        return _below(prospects, one_combination)

    def wants_upcard(self) -> bool:
        loose_before = best_arrangement(self._hand[:10]).loose.bit_count()
        if self.has_gin() or len(self.loose_cards) < loose_before or self.wants_to_knock():
            return True
        worths = self._combination_worths(self.loose_cards)
        lowest, second_lowest = _two_lowest(worths)
        if lowest >= self._weight:
            return False  # she has no idle card to throw
        if len(self.loose_cards) == loose_before:
            return True  # it extends a meld
        upcard = self._new_card
        is_promising = upcard not in worths or worths[upcard] // 2 >= self._weight
        is_cheap = _below(self._weights.speculation_origin - self._bonus(upcard), self._weight)
        return second_lowest < self._weight and is_promising and is_cheap

    def least_wanted_card(self) -> Card:
        """First she looks for melds of three that leave no more cards loose, and better prospects."""
        loose, best_prospects = self._loose, self._weights.least_prospects
        worths = None
        for trial in arrangements(self._hand, only_threes=True):
            extra_loose = trial.loose.bit_count() - loose.bit_count()
            if extra_loose > 0:
                continue
            trial_worths = self._full_worths(trial.loose)
            prospects = _prospects(trial_worths)
            if extra_loose < 0 or _below(best_prospects, prospects):
                loose, worths, best_prospects = trial.loose, trial_worths, prospects
        worths = worths or self._full_worths(loose)
        return min(worths, key=worths.__getitem__)

    def _cards_of(self, mask: int) -> list[Card]:
        return [card for card in self._hand if card.bit & mask]

    def _bonus(self, card: Card) -> int:
        """For a low card: the points it saves against a ten."""
        if card.bit & self._loose:
            return max(0, self._weights.bonus_origin - card.rank)
        return self._weights.melded_bonus

    def _full_worths(self, loose: int) -> Worths:
        worths = self._combination_worths(self._cards_of(loose))
        return {card: worth + self._bonus(card) + self._danger(card) for card, worth in worths.items()}

    def _combination_worths(self, loose_cards: Sequence[Card]) -> Worths:
        """A pair is worth W to both cards, neighbours W + 1 and a gap W / 2, less for each filler seen."""
        seen_cards = self._seen.translate(_WITHOUT_MARK)
        worths = dict.fromkeys(loose_cards, 0)
        for first, second in combinations(sorted(loose_cards), 2):
            low, high = CODES[first], CODES[second]
            if first.rank == second.rank:
                worth = self._weight_after(self._seen.translate(_RANK_ONLY).count(first.rank))
            elif high - low == 1:  # A-2 and Q-K pass for open at both ends
                worth = 1 + self._weight_after(seen_cards.count(low - 1) + seen_cards.count(high + 1))
            elif high - low == 2:
                worth = self._weight_after(1 + seen_cards.count(low + 1))
            else:
                continue
            worths[first] += worth
            worths[second] += worth
        return worths

    def _weight_after(self, losses: int) -> int:
        """The first loss of a filling card halves a combination, and the second kills it."""
        weight = self._weight
        half = (weight + 1) // 2 + self._weights.half_extra
        for _ in range(losses):
            weight = half if half < weight else self._weights.dead_combination
        return weight

    def _danger(self, card: Card) -> int:
        """The melds of three that the opponent could make with a card, judged by the dead cards alone."""
        seen, code = self._seen, CODES[card]
        sets = max(0, self._weights.set_danger - 2 * seen.translate(_WITHOUT_SUIT).count(card.rank))
        lower, higher = code - 1 not in seen, code + 1 not in seen
        runs = (
            (lower and code - 2 & 0xFF not in seen) + (lower and higher) + (higher and code + 2 not in seen)
        )
        return sets + runs * self._weights.run_danger


def _prospects(worths: Worths) -> int:
    return sum(worth // 2 for worth in worths.values())


def _two_lowest(worths: Worths) -> tuple[int, int]:
    """As she finds them: a new lowest does not push the old one into second place."""
    lowest = second = 0x7F
    for worth in worths.values():
        if worth < lowest:
            lowest = worth
        elif worth < second:
            second = worth
    return lowest, second
