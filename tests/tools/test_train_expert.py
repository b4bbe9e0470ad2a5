import numpy as np
from click.testing import CliRunner

from cardgames.gin import actions, masks
from cardgames.gin.deadwood import cheapest_discard
from cardgames.gin.expert import Expert
from cardgames.gin.expert.luck import MEASURES, play_with_luck
from cardgames.gin.expert.network import Networks
from cardgames.gin.game import GinGame
from tools.train_expert.__main__ import main
from tools.train_expert.fitting import Adam, new_network
from tools.train_expert.tables import GINNY, fresh_deals
from tools.train_expert.value import winning_chances


def test_a_short_training_gives_networks_that_play(tmp_path):
    path = tmp_path / "networks.npz"
    outcome = CliRunner().invoke(main, [str(path), "--belief-hands", "10", "--value-hands", "10"])
    assert outcome.exit_code == 0, outcome.output
    with path.open("rb") as file:
        expert = Expert(Networks.load(file))
    game = GinGame.ginny64(0, dealer=1)
    assert expert.choose(game.view(0)) in game.legal_moves()


def test_a_network_learns_a_curve():
    random = np.random.default_rng(0)
    network = new_network([1, 16, 16, 1], random)
    inputs = np.linspace(-1, 1, 64, dtype=np.float32)[:, None]
    adam = Adam(network, decay=0)
    for _ in range(300):
        adam.step(inputs, inputs**2, 0.01)
    assert np.abs(network(inputs) - inputs**2).max() < 0.1


def test_the_chance_of_winning_follows_the_scores():
    chances = winning_chances(np.array([50, -50, 0]))
    assert (chances[0, 0], chances[50, 0], chances[0, 99]) == (0.5, 0.75, 0.25)


def test_luck_is_nothing_on_average():
    random = np.random.default_rng(0)
    table = GINNY.table()
    luck = np.zeros((2000, MEASURES), np.float32)
    for deal, its_luck in zip(fresh_deals(len(luck), random), luck, strict=True):
        table.deal(deal.deck, deal.dealer, deal.score, deal.her_score)
        while not table.over:
            discard = actions.DISCARD + masks.lowest_card(cheapest_discard(table.hand))
            play_with_luck(table, actions.STOCK if table.must_draw else discard, its_luck)
    assert (np.abs(luck.mean(axis=0)) < 4 * luck.std(axis=0) / len(luck) ** 0.5).all()
