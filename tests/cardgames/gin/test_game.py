"""Properties of the engine and the simple players, over every rule set."""

import copy
import random
from dataclasses import replace
from itertools import chain

import pytest

from cardgames.cards import DECK
from cardgames.errors import CardGameError, IllegalMoveError
from cardgames.game import play_game, play_hand
from cardgames.gin.game import GinGame
from cardgames.gin.moves import Action, Move
from cardgames.gin.players import AlwaysUpcard, Careful, Greedy, NeverKnock, RandomPlayer
from cardgames.gin.rules import BPLUS_GIN, GINNY64, ROYAL_GIN, RUMMY
from tests.cardgames.gin.deals import play, stacked

RULE_SETS = [GINNY64, BPLUS_GIN, ROYAL_GIN, RUMMY, replace(RUMMY, seats=4)]
each_rule_set = pytest.mark.parametrize("rules", RULE_SETS, ids=lambda rules: f"{rules.name}-{rules.seats}")


def positions(rules, seed):
    """The game after each move of a mixed table, to its end."""
    game = GinGame.shuffled(rules, seed)
    players = [Greedy(seed), RandomPlayer(seed), NeverKnock(seed), AlwaysUpcard(seed)]
    while not game.is_over:
        if game.hand_over:
            game.next_hand()
        game.apply(players[game.to_move].choose(game.view(game.to_move)))
        yield game


@each_rule_set
def test_cards_are_conserved_and_views_agree_with_the_table(rules):
    for game in positions(rules, 1):
        assert sorted(chain(*game.hands, game.stock, game.discards)) == list(DECK)
        for seat in range(rules.seats):
            view = game.view(seat)
            assert (view.phase, view.stock_left, list(view.discards)) == (
                game.phase,
                len(game.stock),
                game.discards,
            )
            assert game.hand_over or view.to_move == game.to_move
            assert bool(view.legal_moves()) == (seat == game.to_move and not game.hand_over)
            assert set(view.known_cards(0)) <= set(game.hands[0])


@each_rule_set
def test_a_view_shows_no_card_that_another_seat_drew(rules):
    for game in positions(rules, 2):
        view = game.view(0)
        assert not any(card for seat, action, card in view.history if seat and action is Action.DRAW_STOCK)
        assert view.shown is None or view.history[-1].action in (Action.KNOCK, Action.GIN, Action.COUNT)


@each_rule_set
def test_any_move_that_is_not_listed_is_refused_and_changes_nothing(rules):
    chance = random.Random(3)
    for game in positions(rules, 3):
        move = Move(chance.choice(list(Action)), chance.choice([None, *game.hands[game.to_move], DECK[0]]))
        is_false_gin = move.action is Action.GIN and rules.false_gin_penalty
        if move not in game.legal_moves() and not is_false_gin:
            before = game.view(game.to_move)
            with pytest.raises(IllegalMoveError):
                game.apply(move)
            assert game.view(game.to_move) == before


@each_rule_set
@pytest.mark.parametrize("player", [Greedy, NeverKnock, Careful])
def test_a_table_of_like_players_finishes_a_hand(rules, player):
    game = GinGame.shuffled(rules, 4)
    play_hand(game, [player(seat) for seat in range(rules.seats)])
    assert game.hands_played == 1


def test_players_who_take_every_upcard_still_finish():
    game = GinGame.ginny64(0, dealer=0)
    play_hand(game, [AlwaysUpcard(0), AlwaysUpcard(1)])
    assert Action.DRAW_STOCK not in [event.action for event in game.view(0).history[:200]]


@pytest.mark.parametrize("rules", [BPLUS_GIN, ROYAL_GIN, RUMMY])
def test_the_careful_player_beats_random_ones(rules):
    for seed in range(3):
        game = GinGame.shuffled(rules, seed)
        play_game(game, [Careful(seed), RandomPlayer(1), RandomPlayer(2)])
        assert game.winner == 0


def test_the_careful_player_gives_up_a_pair_whose_fillers_are_buried():
    game = stacked(ROYAL_GIN, "Ad 2d 3d 4d 6h 7h 8h Ks Kh 5c Kd", "2h 3c 4s 7c 9d Js Qc 9s 2s Th", "Qd Kc 5s")
    play(game, "stock", "discard Qd", "stock", "discard Kc", "stock")
    assert {str(Careful(seed).choose(game.view(0)).card) for seed in range(20)} <= {"Ks", "Kh"}


def test_the_careful_player_does_not_feed_an_opponent():
    game = stacked(ROYAL_GIN, "Ad 2d 3d 4h 5h 6h 8c 9c Js Kh Kd", "2h 3c 4s 7h 9d 5s Qc 7s 2s Th", "Ks 6d")
    play(game, "stock", "discard Ks", "upcard", "discard Qc", "stock")
    assert {str(Careful(seed).choose(game.view(0)).card) for seed in range(20)} == {"6d"}


@pytest.mark.parametrize(
    ("player", "action"), [(Greedy, "knock"), (Careful, "knock"), (NeverKnock, "discard")]
)
def test_who_knocks_at_once(player, action):
    game = stacked(GINNY64, "Ad 2d 3d 4h 5h 6h 7c 8c 9c 5s Ks", "Jd Qd Kd Jh Qh Kh Js Qs 2c 3s")
    assert str(player(0).choose(game.view(0))) == f"{action} Ks"


def test_a_copy_of_a_game_plays_on_in_the_same_way():
    game = GinGame.shuffled(RUMMY, 5)
    twin = copy.deepcopy(game)
    for table in (game, twin):
        play_game(table, [Greedy(seat) for seat in range(3)])
    assert game.results == twin.results


def test_a_bad_deck_or_dealer_is_refused():
    with pytest.raises(CardGameError, match="52 cards"):
        GinGame(GINNY64, iter([DECK[:51]]))
    with pytest.raises(CardGameError, match="dealer"):
        GinGame.ginny64(0, dealer=2)
