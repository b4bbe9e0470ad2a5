import json

import pytest

from ginny64_base.errors import InputError
from harness.agents.autoplay import play_move
from harness.agents.players import load_player
from harness.errors import MachineError
from harness.session.session import Session


@pytest.fixture(scope="module")
def save():
    session = Session("house")
    session.new_game(seq=1, dealer="you")
    return session.snapshot()


def changed(save, **changes):
    return json.dumps(json.loads(save) | changes).encode()


@pytest.mark.parametrize(
    "data", [b"", b"\x80\x04K\x01.", b"[]", b'{"format": "other", "version": 1}', b"[" * 100_000]
)
def test_other_files_are_refused(data):
    with pytest.raises(InputError, match="not a saved session"):
        Session.load(data)


def test_a_save_cut_short_is_named(save, tmp_path):
    path = tmp_path / "half.save"
    path.write_bytes(save[: len(save) // 2])
    with pytest.raises(InputError, match=r"half\.save .* cut short"):
        Session.load(path)


def test_a_newer_version_is_refused(save):
    with pytest.raises(InputError, match="version 2"):
        Session.load(changed(save, version=2))


@pytest.mark.parametrize(
    "changes",
    [
        {"screen": "AAAA"},
        {"machine": 7},
        {"dealer": 2},
        {"scores": [1]},
        {"events": [[0, "upcard", "As"]]},
        {"events": [[0, "discard", "zz"]]},
        {"history": "new"},
        {"stacked": "As As"},
        {"memory": [1, 2]},
        {"prompt": "lunch"},
        {"game": {}},
    ],
    ids=str,
)
def test_a_damaged_save_leaves_the_session_as_it_was(save, changes):
    session = Session.load(save)
    with pytest.raises(InputError, match="damaged"):
        session.restore(changed(save, **changes))
    assert session.snapshot() == save


@pytest.mark.parametrize(
    "events",
    [
        [],
        [[1, "discard", None]],
        [[0, "discard", "As"]],
        [[1, "knock", "As"]],
        [[1, "discard", "As"], [0, "stock", "2s"]],
    ],
    ids=str,
)
def test_moves_that_do_not_fit_the_screen_open_but_are_shown_to_no_player(save, events):
    session = Session.load(changed(save, events=events))  # a faulty game leaves such saves
    with pytest.raises(MachineError, match="do not lead to the draw prompt"):
        play_move(session, load_player("greedy"))
    assert session.press("S").prompt == "place"
