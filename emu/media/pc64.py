"""P00 files: a PRG behind a header that holds its C64 name."""

from emu.media.medium import NAME_LENGTH, decode_name

HEADER_SIZE = 26
_SIGNATURE = b"C64File\0"


def is_p00(data: bytes) -> bool:
    return data.startswith(_SIGNATURE)


def p00_name(data: bytes) -> str:
    return decode_name(data[len(_SIGNATURE) :][:NAME_LENGTH].partition(b"\0")[0])


def without_header(data: bytes) -> bytes:
    """The PRG in a P00 file, or in a plain PRG file."""
    return data[HEADER_SIZE:] if is_p00(data) else data
