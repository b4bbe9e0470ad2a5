"""How Ginny melds and lays off. Melds are bit masks of cards here; the order of her search settles ties."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from cardgames.cards import Card, cards_in
from cardgames.gin.deadwood import points, run_starts, set_ranks, to_mask
from cardgames.gin.melds import RANK_MASKS, LayOff, Meld, is_meld


class Arrangement(NamedTuple):
    melds: tuple[int, ...]
    loose: int

    @property
    def rows(self) -> tuple[Meld, ...]:
        """The melds as she shows them."""
        return tuple(cards_in(meld) for meld in self.melds)


def best_arrangement(hand: Sequence[Card]) -> Arrangement:
    """The first one with the least deadwood."""
    return min(arrangements(hand), key=lambda arrangement: points(arrangement.loose))


def arrangements(hand: Sequence[Card], only_threes: bool = False) -> list[Arrangement]:
    """Every choice of melds that share no card, in the order in which she tries them."""
    cards = to_mask(hand)
    melds = [*_sets(hand, cards), *_runs(cards)]
    if only_threes:
        melds = [meld for meld in melds if meld.bit_count() == 3]
    return list(_extensions((), cards, melds)) if melds else [Arrangement((), cards)]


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


def _sets(hand: Sequence[Card], cards: int) -> Iterator[int]:
    """From the aces up. Four of a kind is followed by its four sets of three."""
    for diamond in cards_in(set_ranks(cards)):
        group = cards & RANK_MASKS[diamond.rank]
        yield group
        if group.bit_count() == 4:
            yield from (group ^ card.bit for card in _by_rank(hand) if card.rank == diamond.rank)


def _runs(cards: int) -> Iterator[int]:
    """By their lowest card, and from each the shortest first."""
    for lowest in cards_in(run_starts(cards)):
        for length in range(3, 15 - lowest.rank):
            run = (1 << length) - 1 << lowest
            if run & cards != run:
                break
            yield run


def _by_rank(hand: Sequence[Card]) -> list[Card]:
    """An exchange sort like hers, as it leaves equal ranks in an order of its own."""
    cards = list(hand)
    for early, late in combinations(range(len(cards)), 2):
        if cards[late].rank < cards[early].rank:
            cards[early], cards[late] = cards[late], cards[early]
    return cards
