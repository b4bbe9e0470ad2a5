"""A debugger in the manner of py65mon and VICE."""

from emu.monitor.labels import read_labels
from emu.monitor.monitor import Monitor

__all__ = ["Monitor", "read_labels"]
