"""What the environments share: their spaces, their settings, and how a seed becomes deals."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from cardgames.cards import DECK
from cardgames.gin.actions import ACTIONS
from cardgames.gin.encoding import CARD_PLANES, NUMBERS
from cardgames.gin.shuffle import SEQUENCE_NUMBERS, Deck
from ginny64_base.errors import InputError
from harness.screen.state import SEAT_NAMES

try:
    import gymnasium as gymnasium  # for the environments, with the advice below
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "the environment needs Gymnasium: install ginny64[gym]", name=error.name
    ) from error

RENDER_MODES = ["ansi", "rgb_array"]

_CARDS = np.arange(len(DECK), dtype=np.uint8)


def action_space() -> "gymnasium.spaces.Discrete[np.int64]":  # not generic in Gymnasium 1.1
    return gymnasium.spaces.Discrete(ACTIONS)


def observation_space() -> gymnasium.spaces.Dict:
    return gymnasium.spaces.Dict(
        cards=gymnasium.spaces.MultiBinary((len(CARD_PLANES), len(DECK))),
        numbers=gymnasium.spaces.Box(0, 1, (len(NUMBERS),), np.float32),
        scores=gymnasium.spaces.Box(0, 1, (len(SEAT_NAMES),), np.float32),
    )


def check_settings(episode: str, deals: str, render_mode: str | None, *more_modes: str) -> None:
    _check_choice("episode", episode, "game", "hand")
    _check_choice("choice of deals", deals, "sequence", "fair")
    _check_choice("render mode", render_mode, None, *RENDER_MODES, *more_modes)


class FairDecks(Iterator[Deck]):
    def __init__(self, random: np.random.Generator) -> None:
        self._random = random

    def __next__(self) -> Deck:
        return tuple([DECK[card] for card in fair_deck(self._random)])


def fair_deck(random: np.random.Generator) -> bytes:
    return random.permutation(_CARDS).tobytes()


class Start(NamedTuple):
    seq: int  # of no account if the deals are fair
    dealer: int


def pick_start(random: np.random.Generator, options: Mapping[str, Any], fair: bool) -> Start:
    """The options "seq" and "dealer" ("you" or "ginny") fix the deal; otherwise the generator picks them."""
    seq, dealer = int(random.integers(len(SEQUENCE_NUMBERS))), int(random.integers(len(SEAT_NAMES)))
    if "dealer" in options:
        _check_choice("dealer", options["dealer"], *SEAT_NAMES)
        dealer = SEAT_NAMES.index(options["dealer"])
    if fair and "seq" in options:
        raise InputError("fair deals have no sequence number: fix them with the seed")
    return Start(int(options.get("seq", seq)), dealer)


def _check_choice(name: str, value: object, *choices: object) -> None:
    if value not in choices:
        raise InputError(f"the {name} is {' or '.join(map(repr, choices))}, not {value!r}")
