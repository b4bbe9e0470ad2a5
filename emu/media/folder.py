"""A host folder as a disk.

To read a file, a name from the emulated machine is only compared with the folder's listing, which has
no subfolders, hidden files or links to elsewhere. To write one, `host_name` escapes whatever a host
would take for more than a name. So no name leads outside.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from emu.media import pc64
from emu.media.medium import NAME_LENGTH, File, Medium, blocks_for, decode_name, encode_name
from ginny64_base.errors import InputError
from ginny64_base.files import read_limited

_LARGEST_FILE = 1_000_000  # more than any disk holds
_KINDS = {".prg": "PRG", ".seq": "SEQ", ".usr": "USR", ".del": "DEL"}
_ESCAPE = re.compile(r"%([0-9a-f]{2})")
# Also a leading dot, which would hide the file, a closing space, and Windows' names for devices.
_UNSAFE = re.compile(rb"[^A-Z0-9 !#$&'()+,.;=@-]|^\.| \Z|^(?=(CON|PRN|AUX|NUL|COM\d|LPT\d) *(\.|\Z)).")


def read_folder(folder: Path) -> Medium:
    try:
        folder = folder.resolve()
        files = tuple(_files(folder))
    except OSError as error:
        raise InputError(f"cannot read the folder {folder}: {error.strerror}") from None
    return Medium("folder", folder.name, files)


def _files(folder: Path) -> Iterator[File]:
    """Any file can be loaded by its name, but those named as programs come first, for `*` to find."""
    for path in sorted(
        folder.iterdir(), key=lambda path: (not _named_as_program(path), path.name.casefold())
    ):
        with suppress(OSError):
            if not path.name.startswith(".") and path.is_file() and not _leads_out(path):
                yield _file(path)


def _leads_out(path: Path) -> bool:
    return path.is_symlink() and path.resolve().parent != path.parent


def _named_as_program(path: Path) -> bool:
    suffix = path.suffix.lower()
    return suffix == ".prg" or (suffix.startswith(".p") and suffix[2:].isdigit())


def is_c64_name(name: str) -> bool:
    return Path(name).suffix.lower() in _KINDS or _named_as_program(Path(name))


def _file(path: Path) -> File:
    name, raw_name = path.name, b""
    kind = _KINDS.get(path.suffix.lower())
    if is_c64_name(path.name):
        name = path.stem
        if _ESCAPE.search(name):
            raw_name = _unescape(name)
            name = decode_name(raw_name)
        with path.open("rb") as file:
            header = file.read(pc64.HEADER_SIZE)
        if pc64.is_p00(header):
            name, raw_name = pc64.p00_name(header), b""
    blocks = blocks_for(path.stat().st_size)
    return File(name, blocks, partial(_read, path), kind or "PRG", (path.name,), raw_name)


def _read(path: Path) -> bytes:
    return pc64.without_header(read_limited(path, _LARGEST_FILE, "a C64's file"))


def host_name(name: bytes, kind: str) -> str:
    """A plain file name, on any system, that `read_folder` gives back as this PETSCII name and kind.

    >>> host_name(b"HI SCORES", "SEQ"), host_name(b"../A", "PRG"), host_name(b"NUL", "PRG")
    ('hi scores.seq', '%2e.%2fa.prg', '%4eul.prg')
    """
    escaped = _UNSAFE.sub(lambda match: b"%%%02x" % match[0][0], name)
    return f"{escaped.decode().lower()}.{kind.lower()}"


def _unescape(name: str) -> bytes:
    pieces = _ESCAPE.split(name)
    codes = (bytes.fromhex(piece) if index % 2 else encode_name(piece) for index, piece in enumerate(pieces))
    return b"".join(codes)[:NAME_LENGTH]
