from itertools import islice

import pytest

from cardgames.cards import DECK, format_cards
from cardgames.errors import CardGameError
from cardgames.gin.shuffle import random_decks, sequence_decks, sequence_of_seed


def test_sequence_0():
    assert format_cards(next(sequence_decks(0))[:14]) == "6h 8s Jh Th 8d Kh 8h Ac Qh Tc 7d 9h 3s Ad"


@pytest.mark.parametrize("decks", [sequence_decks, random_decks])
def test_decks_are_whole_different_and_repeatable(decks):
    first = list(islice(decks(1985), 20))
    assert all(sorted(deck) == list(DECK) for deck in first)
    assert len(set(first)) == 20
    assert first == list(islice(decks(1985), 20))


def test_a_seed_gives_its_sequence_number():
    assert [sequence_of_seed(seed) for seed in (0xAAAB, 0xAAA9, 0x5555)] == [0, 1, 32767]


@pytest.mark.parametrize("number", [-1, 32768])
def test_the_range_of_sequence_numbers(number):
    with pytest.raises(CardGameError, match="0 to 32767"):
        sequence_decks(number)
