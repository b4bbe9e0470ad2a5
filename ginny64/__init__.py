"""Play, script and study GINNY64 on an emulated Commodore 64. This module is the public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardgames.cards import Card, parse_cards
    from cardgames.errors import IllegalMoveError
    from cardgames.gin.moves import Action, Move
    from emu import C64
    from emu.errors import InputError
    from harness.errors import MachineError
    from harness.session import Session
    from harness.state import Prompt, State

__all__ = [
    "C64",
    "Action",
    "Card",
    "IllegalMoveError",
    "InputError",
    "MachineError",
    "Move",
    "Prompt",
    "Session",
    "State",
    "parse_cards",
]

# Imported on first use, so that a command loads only what it needs.
_MODULES = {
    "cardgames.cards": ("Card", "parse_cards"),
    "cardgames.errors": ("IllegalMoveError",),
    "cardgames.gin.moves": ("Action", "Move"),
    "emu": ("C64",),
    "emu.errors": ("InputError",),
    "harness.errors": ("MachineError",),
    "harness.session": ("Session",),
    "harness.state": ("Prompt", "State"),
}


def __getattr__(name: str) -> object:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
