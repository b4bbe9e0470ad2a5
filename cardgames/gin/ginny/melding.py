"""How Ginny melds and lays off. Melds are bit masks of cards here; the order of her search settles ties."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from cardgames.cards import Card, cards_in
from cardgames.gin.deadwood import min_deadwood, points, run_starts, set_ranks, to_mask
from cardgames.gin.melds import RANK_MASKS, LayOff, Meld, is_meld


class Arrangement(NamedTuple):
    melds: tuple[int, ...]
    loose: int

    @property
    def rows(self) -> tuple[Meld, ...]:
        """The melds as she shows them."""
        return tuple(cards_in(meld) for meld in self.melds)


def best_arrangement(hand: Sequence[Card]) -> Arrangement:
    """The first one that she tries of those with the least deadwood."""
    cards, least = to_mask(hand), min_deadwood(hand)
    for trial in _extensions((), cards, _melds(hand, cards)):
        if points(trial.loose) == least:
            return trial
    return Arrangement((), cards)


def arrangements(hand: Sequence[Card], only_threes: bool = False) -> list[Arrangement]:
    """Every choice of one or more melds that share no card, in the order in which she tries them."""
    cards = to_mask(hand)
    melds = [meld for meld in _melds(hand, cards) if not only_threes or meld.bit_count() == 3]
    return list(_extensions((), cards, melds))


def lay_offs(loose: Sequence[Card], knocker_melds: Sequence[Meld]) -> tuple[LayOff, ...]:
    """She goes twice through her loose cards, from the last, and puts each on the last meld that it fits."""
    melds = [list(meld) for meld in knocker_melds]
    laid: dict[Card, int] = {}
    for card in 2 * sorted(loose, reverse=True):
        fitting = [index for index, meld in enumerate(melds) if is_meld([*meld, card])]
        if fitting and card not in laid:
            laid[card] = fitting[-1]
            melds[fitting[-1]].append(card)
    return tuple(laid.items())


def _extensions(chosen: tuple[int, ...], loose: int, candidates: Sequence[int]) -> Iterator[Arrangement]:
    for index, meld in enumerate(candidates):
        if meld & loose == meld:
            yield from _extensions((*chosen, meld), loose ^ meld, candidates[index + 1 :])
            yield Arrangement((*chosen, meld), loose ^ meld)


def _melds(hand: Sequence[Card], cards: int) -> list[int]:
    """Sets from the aces up, four of a kind before its threes; then runs by lowest card, shortest first."""
    melds = []
    for diamond in cards_in(set_ranks(cards)):
        group = cards & RANK_MASKS[diamond.rank]
        melds.append(group)
        if group.bit_count() == 4:
            melds += [group ^ card.bit for card in _by_rank(hand) if card.rank == diamond.rank]
    for lowest in cards_in(run_starts(cards)):
        run = 0b111 << lowest
        for _ in range(lowest.rank + 2, 14):
            if run & cards != run:
                break
            melds.append(run)
            run |= run << 1
    return melds


def _by_rank(hand: Sequence[Card]) -> list[Card]:
    """An exchange sort like hers, as it leaves equal ranks in an order of its own."""
    cards = list(hand)
    for early, late in combinations(range(len(cards)), 2):
        if cards[late].rank < cards[early].rank:
            cards[early], cards[late] = cards[late], cards[early]
    return cards
