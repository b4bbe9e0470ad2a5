"""Keeps the compiled core honest.

A module with a .pxd beside it is compiled, and setup.py builds a digest of its sources into it. Compiled
and uncompiled modules cannot be mixed, so if any one is missing or out of date, all are loaded from
source, which is some two hundred times slower. `GINNY64_UNCOMPILED=1` asks for that.

setup.py runs this file before anything is installed: it may import only the standard library.
"""

import logging
import os
import sys
import zlib
from collections.abc import Sequence
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path

_PACKAGE = Path(__file__).parent
_WARNED = "GINNY64_WARNED_UNCOMPILED"  # in the environment, so that worker processes do not repeat it


def source_digests(folder: Path) -> dict[Path, str]:
    """For each module to compile in a folder, a digest of it and of the declarations it may depend on."""
    declarations = sorted(folder.glob("*.pxd"))
    shared = zlib.crc32(b"".join(path.read_bytes() for path in declarations))
    sources = [path.with_suffix(".py") for path in declarations]
    return {source: f"source-digest-{zlib.crc32(source.read_bytes(), shared):08x}" for source in sources}


def build_problem(folder: Path) -> str | None:
    """Why the compiled modules of a folder cannot be used, if they cannot."""
    for source, digest in source_digests(folder).items():
        binaries = [path for suffix in EXTENSION_SUFFIXES if (path := source.with_suffix(suffix)).exists()]
        if not binaries:
            return "is not compiled (that takes a C compiler when installing)"
        if digest.encode() not in binaries[0].read_bytes():
            return "has changed since it was compiled (run `python setup.py build_ext --inplace`)"
    return None


class _SourceFinder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        package, _, module = name.rpartition(".")
        if package == __package__ and (_PACKAGE / f"{module}.pxd").exists():
            return spec_from_file_location(name, _PACKAGE / f"{module}.py")
        return None


class _Core:
    is_compiled = True
    problem: str | None = None


def choose_core() -> None:
    """Decide between the compiled modules and their sources, before any of them is imported."""
    asked = bool(os.environ.get("GINNY64_UNCOMPILED"))
    _Core.problem = None if asked else build_problem(_PACKAGE)
    _Core.is_compiled = not asked and _Core.problem is None
    if not _Core.is_compiled:
        sys.meta_path.insert(0, _SourceFinder())


def is_compiled() -> bool:
    return _Core.is_compiled


def warn_if_uncompiled() -> None:
    if _Core.problem and not os.environ.get(_WARNED):
        os.environ[_WARNED] = "1"
        logging.getLogger(__package__).warning("The emulator %s, so it runs much slower.", _Core.problem)
