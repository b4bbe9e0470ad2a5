"""Keeps what the user's code prints, reads or raises from spoiling a run."""

import ctypes
import io
import operator
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import TypeGuard

from cardgames.cards import Card
from cardgames.errors import CardGameError
from cardgames.game import Player
from cardgames.gin.moves import Action, Move
from cardgames.gin.view import GinView
from ginny64_base.errors import Error

GinPlayer = Player[GinView, Move]

_STDOUT, _STDERR = 1, 2
_C_LIBRARY = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)


class PlayerError(Error):
    """A player raised an error or moved illegally, when shown this view."""

    def __init__(self, fault: str, view: GinView) -> None:
        super().__init__(fault, view)
        self.fault = fault
        self.view = view

    def __str__(self) -> str:
        return f"the player in seat {self.view.seat} {self.fault}"


class GuardedPlayer:
    """A player that returns a well-formed `Move` or raises `PlayerError`, whatever the one inside does."""

    def __init__(self, player: GinPlayer) -> None:
        self.player = player

    def choose(self, view: GinView) -> Move:
        return _choose(self.player, view)


def ask(player: GinPlayer, view: GinView, play: Callable[[Move], object]) -> None:
    """Have a player choose a move, or its text, and pass it to `play`. Any fault is a `PlayerError`."""
    move = _choose(player, view)
    try:
        play(move)
    except CardGameError as error:
        raise PlayerError(f"made the illegal move '{move}': {error}", view) from error


def _choose(player: GinPlayer, view: GinView) -> Move:
    try:
        choice: object = player.choose(view)
    except (KeyboardInterrupt, PlayerError):
        raise
    except BaseException as error:
        raise PlayerError(f"raised {describe_error(error)} ({place_of(error)})", view) from error
    try:
        move = Move.parse(choice) if isinstance(choice, str) else choice
    except CardGameError as error:
        raise PlayerError(f"made the illegal move '{choice}': {error}", view) from error
    if not _is_move(move):
        shown = tuple(move) if isinstance(move, Move) else move
        raise PlayerError(f"returned {shown!r:.60}, which is not a move", view)
    return move


def _is_move(move: object) -> TypeGuard[Move]:
    """Whether it is a Move whose parts are all of the right kinds."""
    if not isinstance(move, Move) or not isinstance(move.action, Action):
        return False
    try:
        cards = [card for meld in move.melds or () for card in meld]
        cards += [card for card, index in move.layoffs if operator.index(index) == index]
    except (TypeError, ValueError):
        return False
    return isinstance(move.card, Card | None) and all(isinstance(card, Card) for card in cards)


def describe_error(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def place_of(error: BaseException) -> str:
    """Where an error was raised, as "bot.py, line 12"."""
    frames = traceback.extract_tb(error.__traceback__)
    place = next((frame for frame in reversed(frames) if frame.filename != __file__), frames[-1])
    return f"{Path(place.filename).name}, line {place.lineno}"


class _NoInput(io.StringIO):
    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        raise EOFError("input can be read only at a terminal, with --jobs 1")


@contextmanager
def guard_streams() -> Iterator[None]:
    """Within the block, all that is written to stdout goes to stderr, also from C and from child processes.

    A terminal can still be read, for a debugger's sake. Any other input fails at once and does not wait.
    """
    with ExitStack() as stack:
        _flush_stdout()
        with suppress(OSError):  # a descriptor may be closed
            saved = os.dup(_STDOUT)
            stack.callback(os.close, saved)
            stack.callback(os.dup2, saved, _STDOUT)
            os.dup2(_STDERR, _STDOUT)
        stack.callback(_flush_stdout)
        stack.enter_context(redirect_stdout(sys.stderr))
        if sys.stdin is None or sys.stdin.closed or not sys.stdin.isatty():
            stack.callback(setattr, sys, "stdin", sys.stdin)
            sys.stdin = _NoInput()
        yield


def end_stdout() -> None:
    """Send all later output to stderr: exit handlers write after the results are out."""
    _flush_stdout()
    with suppress(OSError):
        os.dup2(_STDERR, _STDOUT)


def _flush_stdout() -> None:
    for stream in (sys.stdout, sys.__stdout__):
        with suppress(OSError, ValueError):
            if stream:
                stream.flush()
    _C_LIBRARY.fflush(None)  # C has a buffer of its own, which would be written after the results
