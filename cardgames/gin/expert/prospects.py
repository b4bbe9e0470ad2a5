"""Describes a ten-card hand's prospects to the value network, by looking one and two draws ahead. Compiled.

Each feature is scaled to be of the order of 1. Changing one means training the network again.
"""

from cardgames.gin import deadwood
from cardgames.gin.expert.belief import Chance
from cardgames.gin.expert.network import Floats

FEATURES = 54

ONE = 1
ACES = 1 | 1 << 13 | 1 << 26 | 1 << 39
KNOCK_LIMIT = 10
MELDED, LOOSE, THROWN_NEXT, WANTED, LAID_OFF = map(int, Chance)


def _points(card: int) -> int:
    return min(card % 13 + 1, 10)


def _size(cards: int) -> int:
    size = 0
    while cards:
        cards &= cards - 1
        size += 1
    return size


def _without_highest(cards: int) -> int:
    for rank in range(12, -1, -1):
        group = cards & ACES << rank
        if group:
            return cards ^ group & ~(group - 1)
    return 0


def _melds_with(hand: int, card: int) -> bool:
    cards = hand | ONE << card
    return (deadwood.in_runs(cards) >> card | deadwood.set_ranks(cards) >> card % 13) & 1 != 0


def _are_partners(card: int, other: int) -> bool:
    return card // 13 == other // 13 and abs(card - other) <= 2


class Prospects:
    """Holds what is inferred of the cards this turn, and describes one candidate hand after another."""

    def __init__(self, chances: Floats, unseen: int) -> None:
        self._chances = chances
        self._from_stock = [0.0] * 52  # the chance that a card is my next from the stock
        self._supply = [0.0] * 52  # the same, or that it is my next upcard
        self._outs = [0.0] * 52  # the supply of cards that would meld this one
        self._find_supply(unseen)

    def _find_supply(self, unseen: int) -> None:
        total = 0.0
        for card in range(52):
            if unseen >> card & 1:
                self._from_stock[card] = max(
                    0.01, 1 - self._chances[card, MELDED] - self._chances[card, LOOSE]
                )
                total += self._from_stock[card]
        for card in range(52):
            self._from_stock[card] /= total
            self._supply[card] = self._from_stock[card] + self._chances[card, THROWN_NEXT]

    def describe(self, hand: int, discard: int, row: Floats) -> None:
        """Fill the start of `row` with the features of keeping `hand` and leaving `discard` on the pile."""
        if len(row) < FEATURES or not 0 <= discard < 52:
            raise ValueError("the row is too short, or the discard is no card")
        self._row = row
        self._filled = 0
        loose = deadwood.loose_cards(hand)
        self._put_count(loose)
        self._put_next_draw(hand, loose)
        self._put_two_draws(hand, loose)
        self._put_loose_cards(loose)
        self._put_opponent(hand, loose)
        self._put_discard(hand, discard)

    def _put(self, feature: float) -> None:
        self._row[self._filled] = feature
        self._filled += 1

    def _put_count(self, loose: int) -> None:
        count, size = deadwood.points(loose), _size(loose)
        self._put(count / 25.0)
        self._put(min(count, 12) / 6.0)
        self._put(count <= KNOCK_LIMIT)
        self._put(size / 4.0)
        for few in range(1, 5):
            self._put(size <= few)
        for _ in range(3):
            loose = _without_highest(loose)
            self._put((count - deadwood.points(loose)) / 5.0)
            count = deadwood.points(loose)
            self._put(min(count, 16) / 8.0)

    def _put_next_draw(self, hand: int, loose: int) -> None:
        """What the next card from the stock may do, and the next upcard. Also finds the loose cards' outs."""
        count, size = deadwood.points(loose), _size(loose)
        gain = knock = low_knock = gin = new_meld = extension = 0.0
        upcard_gain = upcard_knock = upcard_gin = upcard_meld = 0.0
        for card in range(52):
            self._outs[card] = 0.0
        for card in range(52):
            if self._supply[card] == 0:
                continue
            cards = hand | ONE << card
            left = loose | ONE << card
            melds = _melds_with(hand, card)
            if melds:
                left = deadwood.loose_cards(cards)
                for other in range(52):
                    if (loose & ~left) >> other & 1:
                        self._outs[other] += self._supply[card]
            after = deadwood.points(_without_highest(left))
            if melds and _size(left) <= 3:  # near gin, it may pay to break a meld
                after = deadwood.least_deadwood(cards ^ deadwood.cheapest_discard(cards), 0, 0)
            stock, upcard = self._from_stock[card], self._chances[card, THROWN_NEXT]
            gain += stock * (count - after)
            knock += stock * (after <= KNOCK_LIMIT)
            low_knock += stock * (after <= 4)
            gin += stock * (after == 0)
            new_meld += stock * (_size(left) < size)
            extension += stock * (_size(left) == size)
            upcard_gain += upcard * melds * (count - after)
            upcard_knock += upcard * (after <= KNOCK_LIMIT)
            upcard_gin += upcard * (after == 0)
            upcard_meld += upcard * (_size(left) <= size)
        self._put(gain / 3)
        self._put(min(count - gain, 15.0) / 8)
        self._put(2 * knock)
        self._put(min(4 * knock, 1.0))
        self._put(2 * low_knock)
        self._put(10 * gin)
        self._put(8 * new_meld)
        self._put(8 * extension)
        self._put(upcard_gain / 2)
        self._put(min(4 * upcard_knock, 1.0))
        self._put(10 * upcard_gin)
        self._put(8 * upcard_meld)

    def _put_two_draws(self, hand: int, loose: int) -> None:
        """What two melding cards may do: this tells combinations that overlap from those that add up."""
        count = deadwood.points(loose)
        gain = knock = gin = two_melds = then_low = 0.0
        for first in range(52):
            if self._supply[first] == 0 or not _melds_with(hand, first):
                continue
            cards = hand | ONE << first
            rest = deadwood.points(_without_highest(_without_highest(deadwood.loose_cards(cards))))
            then_low += self._supply[first] * max(0, min(KNOCK_LIMIT - rest, KNOCK_LIMIT))
            for second in range(52):
                if second == first or self._supply[second] == 0 or not _melds_with(cards, second):
                    continue
                left = deadwood.loose_cards(cards | ONE << second)
                after = deadwood.points(_without_highest(_without_highest(left)))
                chance = self._supply[first] * self._supply[second]
                gain += chance * (count - after)
                knock += chance * (after <= KNOCK_LIMIT)
                gin += chance * (after == 0)
                two_melds += chance * (_size(left) + 3 < _size(loose))
        self._put(gain / 2)
        self._put(12 * knock)
        self._put(25 * gin)
        self._put(20 * two_melds)
        self._put(then_low)

    def _put_loose_cards(self, loose: int) -> None:
        """How likely each is to stay loose, and the chance of melds that still lack two cards."""
        soon = later = cards_later = idle = idle_points = far_melds = far_points = 0.0
        for card in range(52):
            if not loose >> card & 1:
                continue
            points, outs = _points(card), self._outs[card]
            soon += points / (1 + 4 * outs)
            later += points / (1 + 15 * outs)
            cards_later += 1 / (1 + 15 * outs)
            if outs < 0.01:
                idle += 1
                idle_points += points
            far = self._far_melds(card)
            far_melds += far
            far_points += far * points
        self._put(soon / 20)
        self._put(later / 15)
        self._put(cards_later / 3)
        self._put(idle / 2)
        self._put(idle_points / 10)
        self._put(40 * far_melds)
        self._put(6 * far_points)

    def _far_melds(self, card: int) -> float:
        rank = card % 13
        chance = 0.0
        for low in range(card - min(rank, 2), card + min(10 - rank, 0) + 1):
            chance += self._supply[low + (low == card)] * self._supply[low + 2 - (low + 2 == card)]
        for first in range(rank, 52, 13):
            for second in range(first + 13, 52, 13):
                chance += self._supply[first] * self._supply[second]
        return chance

    def _put_opponent(self, hand: int, loose: int) -> None:
        """The opponent's likely count, the lay-offs both ways, and the danger in my discards to come."""
        count = size = low_cards = exposed = laid_off = danger = danger_points = 0.0
        for card in range(52):
            points, is_loose = _points(card), self._chances[card, LOOSE]
            count += is_loose * points
            size += is_loose
            low_cards += is_loose * (points <= 3)
            if is_loose > 0 and _melds_with(hand ^ loose, card):
                exposed += is_loose * points
            if loose >> card & 1:
                laid_off += self._chances[card, LAID_OFF] * points
                danger += self._chances[card, WANTED]
                danger_points += self._chances[card, WANTED] * points
        self._put(count / 20)
        self._put(min(count, 20.0) / 10)
        self._put(size / 4)
        self._put(low_cards / 2)
        self._put(exposed / 2)
        self._put(laid_off / 2)
        self._put(danger)
        self._put(danger_points / 6)
        self._put(max(-10.0, min(count - exposed - deadwood.points(loose), 20.0)) / 10)

    def _put_discard(self, hand: int, discard: int) -> None:
        """Its danger, and its use as bait: the opponent may think it safe to throw the cards around it."""
        same_rank = same_suit = feeds = 0.0
        for card in range(52):
            is_loose = self._chances[card, LOOSE]
            if is_loose == 0 or not (card % 13 == discard % 13 or _are_partners(card, discard)):
                continue
            feeds += is_loose
            if _melds_with(hand, card):
                same_rank += is_loose * (card % 13 == discard % 13)
                same_suit += is_loose * (card % 13 != discard % 13)
        self._put(_points(discard) / 5.0)
        self._put(5 * self._chances[discard, WANTED])
        self._put(5 * self._chances[discard, LAID_OFF])
        self._put(self._chances[discard, WANTED] * _points(discard))
        self._put(feeds)
        self._put(5 * same_rank)
        self._put(5 * same_suit)
