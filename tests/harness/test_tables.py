"""The twin's table against the program's: the same views, move for move."""

from dataclasses import replace

import pytest

from cardgames.errors import IllegalMoveError
from cardgames.gin.ginny import GinnyWeights
from cardgames.gin.moves import Move
from cardgames.gin.view import Phase
from emu.errors import InputError
from harness.games import find_game
from harness.players import load_player
from harness.tables import BinaryTable, PlayerTable, TwinTable
from harness.weights import ADDRESSES, GIN_BRANCH, read_weights


@pytest.fixture(scope="module")
def original(original_prg):
    return find_game(original_prg)


def changed(game, changes):
    prg = bytearray(game.prg)
    for address, value in changes.items():
        prg[address - 0x7FF] = value
    return replace(game, prg=bytes(prg))


def play_alike(game, name, seq, dealer, hands=99):
    """Returns the twin's table, after checking it at every step against the program's."""
    player = load_player(name, seq)
    twin, binary = tables = TwinTable(game), BinaryTable(game)
    for table in tables:
        table.start(seq, dealer)
    while hands and twin.winner is None and not twin.stalled:
        move = None if twin.view.phase is Phase.OVER else player.choose(twin.view)
        for table in tables:
            table.play(move) if move else table.next_hand()
        if twin.view.phase is Phase.OVER:
            hands -= 1
            assert (binary.view.scores, binary.view.history) == (twin.view.scores, twin.view.history)
        else:
            assert binary.view == twin.view
        assert binary.stalled == twin.stalled
    return twin


@pytest.mark.parametrize("player", ["random", "greedy", "never-knock", "always-upcard", "expert"])
@pytest.mark.parametrize("dealer", [0, 1])
def test_a_whole_game_goes_alike(original, player, dealer):
    assert play_alike(original, player, 1985, dealer).winner is not None


def test_the_restorations_weights_are_the_twins_own(original):
    assert read_weights(original.prg) == GinnyWeights()


@pytest.mark.parametrize(
    "weights",
    [
        {"base": 14, "cap_from": 13, "cap": 12, "melded_bonus": 32, "half_extra": 1},
        {"base": 6, "floor_below": 4, "floor": 4, "bonus_origin": 12, "speculation_origin": 9},
        {"two_combinations_from": 6, "plays_for_gin_at": 3, "run_danger": 2, "set_danger": 5},
        {"dead_combination": 1, "least_prospects": 8, "lowest_score_step": 10},
    ],
)
def test_the_twin_follows_a_copy_with_other_weights(original, weights):
    copy = changed(original, {ADDRESSES[name]: value for name, value in weights.items()})
    assert read_weights(copy.prg) == GinnyWeights(**weights)
    for player in ("greedy", "never-knock"):
        play_alike(copy, player, 7, 0)


def test_the_twin_follows_a_copy_that_knocks_with_nine_melded(original):
    copy = changed(original, {GIN_BRANCH: 2})
    assert not read_weights(copy.prg).always_plays_for_gin
    play_alike(copy, "never-knock", 7, 0)


def test_a_program_too_short_to_have_weights_is_refused():
    with pytest.raises(InputError, match="not GINNY64"):
        read_weights(b"\x01\x08\x60")


def test_the_eleven_card_gin_is_hers_alone():
    table = TwinTable()
    table.start(42, dealer=1)
    with pytest.raises(IllegalMoveError, match="name the card"):
        table.play(Move.parse("gin"))


class ThrowsItBack:
    def choose(self, view):
        return Move.parse("upcard" if view.phase is Phase.DRAW else f"discard {view.hand[0]}")


def test_an_endless_hand_stalls():
    table = PlayerTable(ThrowsItBack())
    table.start(0, dealer=0)
    for _ in range(502):
        table.play(ThrowsItBack().choose(table.view))
    assert table.stalled
