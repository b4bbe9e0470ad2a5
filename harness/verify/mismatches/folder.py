"""The folder in which mismatches are saved, each as a script, a screenshot and a copy of the game."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ginny64_base.errors import InputError
from ginny64_base.files import write_atomic
from ginny64_base.overwrites import claim_output
from ginny64_base.shell import command_line
from harness.verify.mismatches.shrink import Reproduction, reproduce
from harness.verify.trial import Mismatch, Settings

_WRITER = "--out"
_SAVED_NAME = re.compile(r"([0-9]+-(you|ginny)|check-[a-z-]+)\.(txt|png)", re.IGNORECASE)
_PROGRAM_NAME = re.compile(r"game-[0-9a-f]{8}\.prg", re.IGNORECASE)


class SavedMismatch(NamedTuple):
    reproduction: Reproduction
    script: Path
    screenshot: Path
    options: tuple[str, ...]  # for a machine other than the usual one

    @property
    def advice(self) -> str:
        return (
            f"Its screen:  {self.screenshot}\n"
            f"Replay it:   {self.command('script')}\n"
            f"Debug it:    {self.command('monitor')}"
        )

    def as_dict(self) -> dict[str, str]:
        return {
            "script": str(self.script),
            "screenshot": str(self.screenshot),
            "monitor": self.command("monitor"),
        }

    def command(self, name: str) -> str:
        """`script` fails on it, and `monitor` opens at its failing move."""
        path = str(self.script)
        words = ["ginny64", name, os.path.join(os.curdir, path) if path.startswith("-") else path]  # noqa: PTH118
        words += self.options
        return command_line(words)


def claim_folder(folder: Path, other_outputs: Iterable[Path]) -> None:
    """Refuse, before any work, a folder in which a mismatch could not be saved or would replace a file."""
    nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
    if not nearest.is_dir():
        raise InputError(f"cannot save mismatches in {folder}: {nearest} is not a folder")
    claim_output(folder, _WRITER)
    names = [path.resolve().name for path in other_outputs]
    # A copy of the game that is already there is never rewritten, so it may be an input.
    for name in filter(_PROGRAM_NAME.fullmatch, names):
        claim_output(folder / name, _WRITER)
    for name in filter(_SAVED_NAME.fullmatch, [*names, *(path.name for path in folder.glob("*"))]):
        claim_output(folder / name, _WRITER)


def save_mismatch(settings: Settings, mismatch: Mismatch, folder: Path) -> SavedMismatch:
    """Shrink a mismatch and save it, so that `ginny64 script` needs no option to fail on it."""
    game = settings.game
    program = None if game.kind == "house" else folder / f"game-{game.sha256[:8]}.prg"
    found = reproduce(settings, mismatch, program.name if program else None)
    stem = (
        f"check-{mismatch.routine_check}" if mismatch.routine_check else f"{mismatch.seq}-{mismatch.dealer}"
    )
    saved = SavedMismatch(found, folder / f"{stem}.txt", folder / f"{stem}.png", _machine_options(settings))
    contents = {saved.script: found.script.encode(errors="replace"), saved.screenshot: found.screenshot}
    if program and not (program.is_file() and program.read_bytes() == game.prg):
        contents[program] = game.prg
    folder.mkdir(parents=True, exist_ok=True)
    for path, data in contents.items():
        claim_output(path, _WRITER)
        write_atomic(path, data)
    return saved


def _machine_options(settings: Settings) -> tuple[str, ...]:
    return (
        *(("--cpu", settings.cpu) if settings.cpu != "cycle" else ()),
        *(("--roms", str(settings.roms)) if settings.roms else ()),
        *(() if settings.skip else ("--no-skip",)),
    )
