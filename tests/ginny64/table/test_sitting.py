import re

import pytest

from cardgames.cards import Card, Suit, parse_cards
from cardgames.catalogue import VARIANTS
from cardgames.hearts.tricks import penalty
from ginny64.table.frontend import Cue
from ginny64.table.guide import RULES
from ginny64.table.scene import YOU, Pile
from tests.ginny64.table.seats import play_game, play_hand


def holding(table, cards):
    sitting = table.lobby.sitting
    sitting.match.game.hands[YOU] = sorted(parse_cards(cards))
    sitting.arrange()
    return sitting


def test_every_game_has_its_rules_in_brief():
    assert RULES.keys() == VARIANTS.keys()


@pytest.mark.parametrize("name", VARIANTS)
def test_an_opponents_cards_are_neither_shown_nor_told_until_the_end(sit, name):
    table = sit(name, seed=1)
    sitting, game = table.lobby.sitting, table.lobby.sitting.match.game
    seen, wait = set(), table.wait

    def wait_and_look():
        seen.update(game.hands[YOU], getattr(game, "discards", ()))
        wait()
        seen.update(getattr(game, "discards", ()))
        if not (game.hand_over or getattr(game, "shown", None)):
            hidden = {card for hand in game.hands[1:] for card in hand} - seen
            hidden -= set(getattr(game, "passes", [()])[YOU])
            told = parse_cards(" ".join(re.findall(r"\w+[♦♥♣♠]", " ".join(sitting.match.presenter.story))))
            assert not hidden & set(told)
            assert {card for seat in sitting.scene.seats[1:] for card in seat.cards} <= {None}

    table.wait = wait_and_look
    play_hand(sitting, table)
    shown = [sorted(seat.cards) for seat in sitting.scene.seats]
    assert list(map(penalty, shown)) == game.taken if name == "hearts" else shown == game.hands


def test_a_tone_sounds_when_the_turn_comes_round(sit):
    table = sit("bplus-gin", seed=1)
    sitting = table.lobby.sitting
    assert table.cues == [Cue.YOUR_TURN]
    sitting.press("s")
    sitting.press("enter")
    table.wait()
    assert table.cues.count(Cue.YOUR_TURN) == 1
    table.wait()
    assert (table.cues[-1], sitting.scene.to_move) == (Cue.YOUR_TURN, YOU)


def test_a_refused_move_gives_its_reason_and_changes_nothing(sit):
    table = sit("bplus-gin", seed=1)
    sitting = table.lobby.sitting
    sitting.press("enter")
    assert sitting.message == ("Take the upcard or draw from the stock first", True)
    sitting.press("s")
    sitting.pick_pile(Pile.STOCK)
    assert sitting.message.text == "Not now. Discard a card"
    sitting.press("k")
    assert sitting.message.text.startswith("A knock needs a count of 10 or less")
    assert sitting.match.moves == ["stock"]
    sitting.press("enter")
    sitting.press("u")
    assert sitting.message.text == "It is Ruby's turn"
    assert table.cues.count(Cue.REFUSED) == 4


def test_a_false_gin_is_confirmed_first_and_then_fined(sit):
    table = sit("rummy", 2, seed=1)
    sitting = table.lobby.sitting
    sitting.press("s")
    sitting.press("g")
    table.answer("No")
    assert sitting.scene.result is None
    sitting.press("g")
    table.answer("Yes")
    assert sitting.scene.result == ("You declare a false gin", ("20 points to each opponent",))
    assert [seat.score for seat in sitting.scene.seats] == [0, 20, 20]


def test_gin_keeps_the_dearest_melds_and_shows_its_reckoning(sit):
    table = sit("bplus-gin", seed=1)
    table.lobby.press("s")
    sitting = holding(table, "2h 3h 4h 5h Kc Kd Ks 9c 9d 9s 9h")
    sitting.press("g")
    count = sitting.match.game.result.counts[1]
    assert sitting.match.moves[-1] == "gin 2h"
    assert sitting.scene.result.lines == (f"{93 + count} points: melds 78 + deadwood {count} + bonus 15",)
    assert sitting.scene.seats[YOU].note == "GIN!"


def test_an_eight_waits_for_its_suit_and_can_be_put_back(sit):
    sitting = holding(sit("crazy-eights", seed=1), "8h 2c")
    eight = Card.parse("8h")
    sitting.pick(eight)
    assert [choice.key for choice in sitting.scene.choices] == ["D", "H", "C", "S"]
    sitting.pick(eight)
    assert (sitting.scene.chosen, sitting.match.moves) == (set(), [])
    sitting.pick(eight)
    sitting.press("d")
    assert sitting.match.presenter.story == ["You play 8♥, calling diamonds"]


def test_the_story_is_in_plain_sentences(sit):
    table = sit("ginny64", seed=16)
    play_hand(table.lobby.sitting, table)
    story = table.lobby.sitting.match.presenter.story
    assert re.fullmatch(r"(You knock|Ginny knocks), discarding \w+.", story[-2])


def test_a_run_of_draws_is_told_once(sit):
    table = sit("crazy-eights", seed=1)
    game = table.lobby.sitting.match.game
    game.stock, game.discards, game.suit = list(parse_cards("2h 3h")), [Card.parse("Kc")], Suit.CLUBS
    sitting = holding(table, "4h")
    sitting.press("s")
    sitting.press("s")
    assert sitting.match.presenter.story == ["You draw 2 cards"]


def test_three_cards_are_chosen_and_then_passed(sit):
    table = sit("hearts", seed=1)
    sitting = table.lobby.sitting
    first, second, third, fourth = sitting.hand[:4]
    for card in (first, second):
        sitting.pick(card)
    sitting.press("p")
    assert sitting.message.text == "Choose three different cards to pass"
    for card in (third, fourth):
        sitting.pick(card)
    assert sitting.message.is_refusal
    for card in (first, fourth):
        sitting.pick(card)
    sitting.press("p")
    assert set(sitting.match.game.passes[YOU]) == {second, third, fourth}


def test_a_full_trick_stays_on_the_table_for_a_moment(sit):
    table = sit("hearts", seed=1)
    sitting, wait, tricks = table.lobby.sitting, table.wait, []

    def look_and_wait():
        if sitting.scene.taker is not None:
            tricks.append({card for seat in sitting.scene.seats for card in seat.in_front})
        wait()

    table.wait = look_and_wait
    play_hand(sitting, table)
    assert tricks == [set(trick.cards) for trick in sitting.match.game.tricks]


@pytest.mark.parametrize(("name", "hand_number"), [("hearts", 2), ("crazy-eights", 1), ("rummy", 1)])
def test_only_hearts_deals_the_next_hand_unasked(sit, name, hand_number):
    table = sit(name, seed=1)
    play_hand(table.lobby.sitting, table)
    table.wait(60)
    assert table.lobby.sitting.match.hand_number == hand_number


def test_the_players_own_order_is_kept_until_the_hand_is_arranged(sit):
    sitting = sit("royal-gin", seed=1).lobby.sitting
    first, second, *rest = arranged = sitting.hand
    sitting.press(">")
    assert (sitting.hand, sitting.cursor) == ([second, first, *rest], 1)
    sitting.arrange()
    assert sitting.hand == arranged
    sitting.move_card(first, 99)
    upcard = sitting.scene.piles.discards[-1]
    sitting.press("u")
    assert sitting.hand == [second, *rest, first, upcard]


def test_a_hint_names_a_move_without_making_it(sit):
    table = sit("ginny64", seed=0)
    table.lobby.press("h")
    assert table.lobby.sitting.message == ("Hint: discard 10♣", False)
    assert table.lobby.sitting.match.moves == []


def test_a_finished_game_is_recorded_and_can_be_played_again(sit):
    table = sit("crazy-eights", 2, seed=1)
    finished = table.lobby.sitting
    play_game(finished, table)
    won = finished.match.game.winner == YOU
    assert table.lobby.status(finished.match.variant) == f"{won:d} won, {not won:d} lost"
    table.lobby.press("enter")
    assert (table.lobby.sitting.match.moves, table.lobby.sitting.match.opponents) == ([], 2)
