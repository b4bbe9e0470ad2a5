"""What the table needs of the window or the terminal."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol


class Command(NamedTuple):
    label: str
    key: str
    action: Callable[[], object] = lambda: None


class Question(NamedTuple):
    """Enter gives the usual answer, and Escape the last."""

    title: str
    text: str
    answers: Sequence[Command] = (Command("OK", "Enter"),)
    usual: int = 0


class Cue(Enum):
    CARD = auto()
    YOUR_TURN = auto()
    REFUSED = auto()
    WON = auto()


class Frontend(Protocol):
    def ask(self, question: Question) -> None: ...

    def sound(self, cue: Cue) -> None: ...

    def now(self) -> float:
        """Seconds, on a clock that never goes back."""
