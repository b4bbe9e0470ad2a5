"""A cycle-level Commodore 64. It knows no cards and no window."""

from importlib import import_module
from typing import TYPE_CHECKING

from emu.compiled import choose_core, is_compiled

if TYPE_CHECKING:
    from emu.c64 import C64
    from emu.keyboard import Joystick, Key
    from emu.stops import Stop

__all__ = ["C64", "Joystick", "Key", "Stop", "is_compiled"]

_HOMES = {"C64": "emu.c64", "Joystick": "emu.keyboard", "Key": "emu.keyboard", "Stop": "emu.stops"}

choose_core()


def __getattr__(name: str) -> object:
    """Load the machine on first use: most commands need only `emu.errors` to start."""
    if name not in _HOMES:
        raise AttributeError(f"module 'emu' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
