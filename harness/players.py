"""Finds a gin player by name: one of ours, or the user's own as `module:Class`."""

import importlib
import inspect
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType

from cardgames.game import Player
from cardgames.gin.moves import Move
from cardgames.gin.view import GinView
from emu.errors import InputError

GinPlayer = Player[GinView, Move]

_BUILT_IN = {
    "random": "cardgames.gin.players:RandomPlayer",
    "greedy": "cardgames.gin.players:Greedy",
    "never-knock": "cardgames.gin.players:NeverKnock",
    "always-upcard": "cardgames.gin.players:AlwaysUpcard",
    "careful": "cardgames.gin.players:Careful",
    "ginny": "cardgames.gin.ginny:Ginny",
    "expert": "cardgames.gin.expert:Expert",
}
PLAYER_NAMES = tuple(_BUILT_IN)


def load_player(name: str, seed: int = 0) -> GinPlayer:
    """Make a player. Its class is called with `seed=` if it has such a parameter, and otherwise with nothing.

    The module of `module:Class` may be in the current folder, or be the path of a .py file.
    """
    factory, takes_seed = _find_factory(name)
    try:
        player = factory(seed=seed) if takes_seed else factory()
    except Exception as error:
        raise InputError(f"cannot make the player {name}: {describe_error(error)}") from error
    if not callable(getattr(player, "choose", None)):
        raise InputError(f"{name} is not a player: it has no method choose(view)")
    return player


def describe_error(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"


@cache
def _find_factory(name: str) -> tuple[Callable[..., GinPlayer], bool]:
    module, _, attribute = _BUILT_IN.get(name.lower(), name).rpartition(":")
    if not module or not attribute:
        raise InputError(f"there is no player {name!r}: choose {', '.join(PLAYER_NAMES)} or module:Class")
    try:
        factory = getattr(_import(module), attribute, None)
    except Exception as error:
        raise InputError(f"cannot load the player {name}: {describe_error(error)}") from error
    if not callable(factory):
        raise InputError(f"cannot load the player {name}: {module} has no class {attribute}")
    with suppress(ValueError):  # a compiled class may have no signature
        return factory, "seed" in inspect.signature(factory).parameters
    return factory, False


def _import(module: str) -> ModuleType:
    folder = Path.cwd()  # unlike `python -m`, an installed command does not look there
    if module.endswith(".py"):
        folder, module = Path(module).resolve(strict=True).parent, Path(module).stem
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    return importlib.import_module(module)
