"""Program files, tape and disk images, and folders."""

from emu.media.program import Program

__all__ = ["Program"]
