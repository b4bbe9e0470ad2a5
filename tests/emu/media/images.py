"""Builders of program files. The d64 package writes the disks, as a second opinion on the format."""

import struct

from d64 import DiskImage


def prg(size=600, address=0x0801, seed=1):
    return address.to_bytes(2, "little") + bytes((seed + 7 * index) % 251 for index in range(size))


def disk(path, files, kind="d64"):
    DiskImage.create(kind, path, b"TEST DISK", b"01")
    with DiskImage(path, mode="w") as image:
        for name, content in files.items():
            with image.path(name).open("w", ftype="seq" if name.endswith(b".SEQ") else "prg") as file:
                file.write(content)
    return path.read_bytes()


def tape(files, end=None, used=None):
    places = 30
    header = b"C64S tape image file".ljust(32, b"\0")
    header += struct.pack("<HHHH", 0x101, places, len(files) if used is None else used, 0) + b"TAPE".ljust(24)
    table, contents = b"", b""
    for name, content in files.items():
        start = int.from_bytes(content[:2], "little")
        last = (start + len(content) - 2) & 0xFFFF if end is None else end
        offset = 64 + 32 * places + len(contents)
        table += struct.pack("<BBHH2xI4x", 1, 0x82, start, last, offset) + name.ljust(16)
        contents += content[2:]
    return header + table.ljust(32 * places, b"\0") + contents


def p00(name, content):
    return b"C64File\0" + name.ljust(18, b"\0") + content
