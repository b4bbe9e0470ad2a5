"""Finds the game to run: the user's copy of GINNY64, or else our own House Gin."""

import hashlib
import os
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Literal

from emu.errors import InputError
from emu.files import StrPath, read_limited, write_atomic
from emu.folders import checkout_root, data_folder

Family = Literal["ginny64", "house"]
Kind = Literal["ginny64", "house", "other"]

HOUSE = "house"
RESTORED_SHA256 = "d3dd92526d139e4ff71ac7ffcdc12d5f8c20e6b74f4423749bdb49868db8499f"
SIZE_LIMIT = 4_000_000


@dataclass(frozen=True)
class Game:
    """A program that the harness can drive. A changed copy has the kind "other"."""

    kind: Kind
    family: Family
    prg: bytes
    source: str
    restored: bool

    @property
    def notice(self) -> str:
        """One line that says which game runs."""
        if self.kind == "house":
            return "Running House Gin. To add the original GINNY64, give your copy once: ginny64 play FILE"
        return f"Running {'a changed copy' if self.kind == 'other' else 'GINNY64'} from {self.source}"


def find_game(spec: StrPath | Game | None = None, remember: bool = False) -> Game:
    """The game that `spec` names: "house" or a file. Without one, search for the original."""
    if isinstance(spec, Game):
        game = spec
    elif spec is None:
        game = _search()
    else:
        game = _house() if spec == HOUSE else _read(spec)
    if remember and spec is not None:
        remember_game(game)
    return game


def remember_game(game: Game) -> None:
    """Make a copy of GINNY64 the default from now on. Any other game is left alone."""
    if game.kind == "ginny64":
        data_folder().mkdir(parents=True, exist_ok=True)
        write_atomic(data_folder() / "ginny64.prg", game.prg)


def _house() -> Game:
    prg = resources.files("harness").joinpath("data/house.prg").read_bytes()
    return Game("house", "house", prg, "built in", restored=False)


def _read(path: StrPath) -> Game:
    prg = read_limited(path, SIZE_LIMIT, "a game")
    if hashlib.sha256(prg).hexdigest() == RESTORED_SHA256:
        return Game("ginny64", "ginny64", prg, str(path), restored=True)
    if not prg.startswith(b"\x01\x08"):
        raise InputError(f"{path} is not a copy of GINNY64")
    return Game("other", "ginny64" if len(prg) == 14359 else "house", prg, str(path), restored=False)


def _search() -> Game:
    if named := os.environ.get("GINNY64_GAME"):
        return find_game(named)
    root = checkout_root()
    folders: list[Path] = [root, data_folder(), root.parent / "shared/original"] if root else [data_folder()]
    for folder in folders:
        if (folder / "ginny64.prg").is_file():
            return _read(folder / "ginny64.prg")
    return _house()
