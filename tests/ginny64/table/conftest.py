import pytest

from cardgames.catalogue import VARIANTS
from ginny64.table.lobby import Lobby
from tests.ginny64.table.seats import Direct


@pytest.fixture
def sit():
    """Starts the table afresh, as a new run would, and enters a game."""

    def start(name, opponents=None, seed=None):
        table = Direct()
        table.lobby = Lobby(table)
        table.lobby.enter(VARIANTS[name], opponents, seed)
        return table

    return start
