"""The belief network learns from hands of the twin against herself, in which the hidden cards are known."""

from collections.abc import Iterator

import numpy as np

from cardgames.cards import DECK
from cardgames.gin.deadwood import loose_cards, to_mask, unmatched
from cardgames.gin.expert.belief import INPUTS, Chance, Evidence, belief_inputs, gather_evidence, logistic
from cardgames.gin.expert.network import Network
from cardgames.gin.expert.options import eleven_cards
from cardgames.gin.game import GinGame
from cardgames.gin.ginny import Ginny
from cardgames.gin.melds import best_melds, lay_off_targets
from cardgames.gin.moves import Action
from cardgames.gin.view import Phase
from tools.train_expert.fitting import Adam, new_network
from tools.train_expert.tables import fresh_hands

_HIDDEN = (64, 32)
_BATCH = 16  # positions, of 52 cards each
_EPOCHS = 2


def train_belief(hands: int, random: np.random.Generator) -> Network:
    cases = [case for game in fresh_hands(hands, random) for case in _cases_in(game)]
    marks = np.array([evidence.marks for evidence, _ in cases])
    progress = np.array([evidence.progress for evidence, _ in cases])
    truths = np.array([masks for _, masks in cases])

    network = new_network([INPUTS, *_HIDDEN, len(Chance)], random)
    adam = Adam(network, decay=0.01, link=logistic)
    order = np.concatenate([random.permutation(len(cases)) for _ in range(_EPOCHS)])
    for start in range(0, len(order), _BATCH):
        batch = order[start : start + _BATCH]
        labels = (truths[batch, None, :] >> np.arange(52)[:, None] & 1).reshape(-1, len(Chance))
        rate = 0.004 * (1 - start / len(order))
        adam.step(belief_inputs(marks[batch], progress[batch]), labels.astype(np.float32), rate)
    return network


def _cases_in(game: GinGame) -> Iterator[tuple[Evidence, list[int]]]:
    """For each turn of either seat: the evidence, and a mask of the truth for each Chance."""
    ginny = Ginny()
    waiting: dict[int, tuple[Evidence, list[int]]] = {}
    while game.phase in (Phase.DRAW, Phase.DISCARD):
        seat = game.to_move
        view = game.view(seat)
        move = ginny.choose(view)
        if game.phase is Phase.DISCARD:
            if case := waiting.pop(1 - seat, None):
                case[1][Chance.THROWN_NEXT] = (
                    move.card.bit if move.action is Action.DISCARD and move.card else 0
                )
                yield case
            waiting[seat] = gather_evidence(view, eleven_cards(view)), _truth(game, 1 - seat)
        game.apply(move)
    yield from waiting.values()


def _truth(game: GinGame, seat: int) -> list[int]:
    hand = to_mask(game.hands[seat])
    loose = loose_cards(hand)
    runs, fourths = lay_off_targets(best_melds(game.hands[seat]).melds)
    others = [card.bit for card in DECK if not card.bit & hand]
    wanted = sum(card for card in others if loose_cards(hand | card).bit_count() <= loose.bit_count())
    laid_off = sum(card for card in others if not unmatched(card, runs, fourths))
    return [hand ^ loose, loose, 0, wanted, laid_off]
