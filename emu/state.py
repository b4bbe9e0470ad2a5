"""How a part of the machine declares its state.

Each part has a `limits()` method that names every attribute a snapshot must keep, with the largest
value that it may hold; none is negative. For a list the limit applies to each item. The compiled core
does not check indexes, so these limits are what keeps a damaged snapshot from harming it.
"""

from typing import Protocol

Limits = dict[str, int]

NEVER = 1 << 62  # later than any cycle


class Part(Protocol):
    def limits(self) -> Limits: ...
