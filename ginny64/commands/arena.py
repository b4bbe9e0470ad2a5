"""`ginny64 arena`: measures a gin rummy player against Ginny, or against another player."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from cardgames.gin.shuffle import SEQUENCE_NUMBERS
from ginny64.commands.shared.campaign_options import ProgressBar, campaign_options, export_option
from ginny64.commands.shared.output import json_option, notify, print_json
from ginny64_base.errors import InputError
from ginny64_base.files import write_atomic
from ginny64_base.folders import data_folder
from ginny64_base.overwrites import claim_output
from ginny64_base.shell import command_line
from harness.agents.arena import BINARY, TWIN, ArenaError, Match, Standings, run_match
from harness.agents.guard import guard_streams
from harness.agents.players import PLAYER_NAMES
from harness.agents.round_robin import RoundRobin, run_round_robin
from harness.campaign import CampaignOptions
from harness.game.find import Game, find_game

REPLAY_FILE = "arena-replay.txt"


@click.command(short_help="Measure a player against Ginny, or against another.")
@click.option(
    "--player",
    metavar="P",
    default="expert",
    show_default=True,
    help=f"One of {', '.join(PLAYER_NAMES)}; or your own, as module:Class or file.py:Class.",
)
@click.option(
    "--opponent",
    metavar="P",
    help="binary is the program on the emulator, and ginny its much quicker twin. Any player will do too.  "
    "[default: ginny, or binary with --game]",
)
@click.option(
    "--round-robin",
    "entrants",
    metavar="P,P,...",
    multiple=True,
    help="Play every pair of these, and rate them. It may be repeated, and binary may be one.",
)
@click.option("--game", metavar="G", help="The program: house, or a copy of GINNY64.  [default: the usual]")
@click.option(
    "--games",
    metavar="N",
    type=click.IntRange(min=1),
    default=200,
    show_default=True,
    help="Games to 100, for each pair.",
)
@click.option(
    "--first-seq",
    metavar="N",
    type=click.IntRange(0, SEQUENCE_NUMBERS[-1]),
    default=0,
    show_default=True,
    help="The first sequence number. Each is played twice.",
)
@click.option("--seed", metavar="N", default=0, show_default=True, help="For players that use chance.")
@export_option
@campaign_options
@json_option
def command(
    player: str,
    opponent: str | None,
    entrants: tuple[str, ...],
    game: str | None,
    games: int,
    first_seq: int,
    seed: int,
    export: Path | None,
    campaign: CampaignOptions,
    as_json: bool,
) -> None:
    """Measure a gin rummy player against Ginny, or against another player.

    Each sequence number is played with both dealers, so that both sides get the same first cards.

    \b
    ginny64 arena --player greedy --opponent binary
    ginny64 arena --player my_agent:Agent --opponent expert --games 1000
    ginny64 arena --round-robin greedy,careful,ginny,my_agent:Agent
    """
    start = time.monotonic()
    try:
        with guard_streams(), ProgressBar("games") as bar:
            if entrants:
                field = _arrange_round_robin(entrants, game, seed)
                summary = run_round_robin(field, games, first_seq, campaign, bar, export).summary()
                program, report = field.game, _cross_table(summary)
            else:
                match = _arrange_match(player, opponent or (TWIN if game is None else BINARY), game, seed)
                standings = run_match(match, games, first_seq, campaign, bar, export)
                summary = {"player": player, "opponent": match.opponent, **standings.summary()}
                program, report = match.game, _report(match, standings)
    except ArenaError as error:
        raise InputError(f"{error}. {_how_to_replay(error, seed, game)}") from error

    if as_json:
        print_json(
            {**summary, "game": program and program.kind, "seconds": round(time.monotonic() - start, 3)}
        )
    else:
        click.echo(report)


def _arrange_match(player: str, opponent: str, game: str | None, seed: int) -> Match:
    opponent = opponent.lower() if opponent.lower() in (BINARY, TWIN) else opponent
    return Match(player, opponent, _find_program([opponent], game), seed)


def _arrange_round_robin(lists: Sequence[str], game: str | None, seed: int) -> RoundRobin:
    source = click.get_current_context().get_parameter_source
    if source("player") is not ParameterSource.DEFAULT or source("opponent") is not ParameterSource.DEFAULT:
        raise click.UsageError("--round-robin names all the players: leave out --player and --opponent")
    names = [name.strip() for text in lists for name in text.split(",") if name.strip()]
    names = [name.lower() if name.lower() in (BINARY, *PLAYER_NAMES) else name for name in names]
    return RoundRobin(names, _find_program(names, game), seed)


def _find_program(opponents: Sequence[str], game: str | None) -> Game | None:
    """Also says what will run."""
    program = find_game(game, remember=True) if game is not None or BINARY in opponents else None
    if program and BINARY in opponents:
        notify(program.notice)
    elif program and TWIN in opponents and program.family == "ginny64":
        notify(f"Playing Ginny's twin, with the weights in {program.source}")
    else:
        program = None
    return program


def _how_to_replay(error: ArenaError, seed: int, game: str | None) -> str:
    player, opponent = error.sides
    game_option = ["--game", game] if game is not None else []
    words = ["ginny64", "arena", "--player", player, "--opponent", opponent, *game_option]
    words += ["--seed", str(seed), "--first-seq", str(error.seq), "--games", "2", "--jobs", "1"]
    advice = f"To replay it: {command_line(words)}"
    if opponent in (BINARY, TWIN):
        path = data_folder() / REPLAY_FILE
        with suppress(OSError, InputError):  # the command above is replay enough
            path.parent.mkdir(parents=True, exist_ok=True)
            claim_output(path, "the replay script")
            write_atomic(path, error.script)
            advice += f"; or, move by move: {command_line(['ginny64', 'script', str(path), *game_option])}"
    return advice


def _report(match: Match, standings: Standings) -> str:
    totals = standings.summary()
    low, high = totals["interval"]
    width = max(len(match.player), len(match.opponent))
    lines = [
        f"{match.player} won {totals['wins']:,} of {totals['games']:,} games against {match.opponent}: "
        f"{totals['win_rate']:.1%} (95% interval {low:.1%} to {high:.1%})",
        f"{totals['points_per_hand']:+.2f} points a hand over {totals['hands']:,} hands, "
        f"{totals['void_hands']:,} of them void",
        "",
        f"{'':{width}}  {'gins':>7}  {'knocks':>7}  {'undercuts':>9}",
    ]
    for name, side in ((match.player, ""), (match.opponent, "opponent_")):
        gins, knocks, undercuts = (totals[side + ending] for ending in ("gins", "knocks", "undercuts"))
        lines.append(f"{name:{width}}  {gins:7,}  {knocks:7,}  {undercuts:9,}")
    milliseconds = 1000 * standings.thinking_seconds / max(1, standings.counts["moves"])
    lines += ["", f"{match.player} took {milliseconds:.2f} ms a move"]
    if totals["unfinished"]:
        lines.append(
            f"Unfinished, and not counted as won: {totals['unfinished']:,} "
            "(a hand would not end, or GINNY64 was about to overwrite the player's cards)"
        )
    return "\n".join(lines)


def _cross_table(summary: Mapping[str, Any]) -> str:
    """A row for each player, the best first: its rating, and its share of the games against each other."""
    players, matches = summary["players"], summary["matches"]
    cells = {}
    for match in matches:
        low, high = match["interval"]
        for sides, score in (
            (("player", "opponent"), match["score"]),
            (("opponent", "player"), 1 - match["score"]),
        ):
            cells[match[sides[0]], match[sides[1]]] = f"{100 * score:.1f} ±{50 * (high - low):.1f}"
    width = max(len(player["player"]) for player in players)
    heads = "".join(f"{f'v {place}':>12}" for place in range(1, len(players) + 1))
    lines = [f"{'':{width + 4}}{'rating':>12}{heads}"]
    for place, player in enumerate(players, start=1):
        rating = f"{player['rating']:+.0f} ±{player['interval'][1] - player['rating']:.0f}"
        scores = "".join(f"{cells.get((player['player'], other['player']), '-'):>12}" for other in players)
        lines.append(f"{place:2}  {player['player']:{width}}{rating:>12}{scores}")
    lines += ["", f"Elo ratings, and % won of {matches[0]['games']:,} games a pair, with 95% intervals."]
    if unfinished := sum(match["unfinished"] for match in matches):
        lines.append(f"Unfinished, and counted as half a win for each side: {unfinished:,}")
    return "\n".join(lines)
