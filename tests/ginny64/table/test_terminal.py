import io

import pytest
from rich.console import Console

from cardgames.catalogue import VARIANTS
from ginny64.table.terminal.app import TableTerminal
from ginny64.ui.card_names import card_name
from tests.ginny64.table.seats import Clock, play_hand


class Typist:
    """Stands in for the terminal, and types at the table."""

    def __init__(self, size=(80, 24)):
        self.size = size
        self.console = Console(file=io.StringIO(), force_terminal=True, _environ={"TERM": "xterm"})
        self.lines = []
        self._keys = []
        self.table = TableTerminal(self, Clock())

    @property
    def screen(self):
        return "\n".join(self.lines)

    def keys(self, timeout):
        keys, self._keys = self._keys, []
        return keys

    def draw(self, lines):
        self.lines = [line.plain.rstrip() for line in lines]
        assert len(self.lines) <= self.size[1]
        assert max(map(len, self.lines)) <= self.size[0]

    def type(self, *keys):
        self._keys = list(keys)
        self.table.step()

    def pick(self, card):
        sitting = self.table.lobby.sitting
        self.type(*["right"] * ((sitting.hand.index(card) - sitting.cursor) % len(sitting.hand)), "enter")

    def choose(self, choice):
        self.type(choice.key)

    def wait(self):
        self.table.now.seconds += 2
        self.type()


@pytest.mark.parametrize("name", VARIANTS)
def test_a_hand_is_played_on_a_screen_of_80_by_24(name):
    typist = Typist()
    typist.table.lobby.enter(VARIANTS[name], VARIANTS[name].opponents[0], seed=2)
    sitting = typist.table.lobby.sitting
    play_hand(sitting, typist)
    assert sitting.scene.result.headline in typist.screen
    assert all(card_name(card) in typist.screen for hand in sitting.match.game.hands for card in hand)
    assert "\a" in typist.console.file.getvalue()


def test_the_menu_asks_how_many_opponents():
    typist = Typist()
    typist.type()
    assert all(variant.title in typist.screen for variant in VARIANTS.values())
    typist.type("up", "enter")
    assert "How many" in typist.screen
    typist.type("2")
    assert "Amber" in typist.screen
    assert "Violet" not in typist.screen
    typist.type("r")
    assert "shoot the moon" in typist.screen
    typist.type("escape", "?")
    assert "Point at a card" in typist.screen
    typist.type("q")
    assert not typist.table.running
