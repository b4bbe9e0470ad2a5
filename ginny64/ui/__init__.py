"""The parts that every window is built from, and the files that a player's games are kept in.

Import this package before pygame, which otherwise prints a banner on stdout.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
