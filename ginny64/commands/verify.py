"""`ginny64 verify`: whole games, the binary against the model."""

import re
from collections.abc import Mapping
from pathlib import Path
from textwrap import indent

import click

from cardgames.gin.rules import GINNY64, GinRules
from cardgames.gin.shuffle import SEQUENCE_NUMBERS
from ginny64.commands.shared.campaign_options import ProgressBar, campaign_options, export_option
from ginny64.commands.shared.game_option import game_option
from ginny64.commands.shared.machine_options import machine_options
from ginny64.commands.shared.output import json_option, notify, print_json
from ginny64.commands.shared.paths import OUTPUT_FILE
from ginny64_base.errors import InputError
from ginny64_base.files import write_atomic
from ginny64_base.shell import command_line
from harness.agents.guard import guard_streams
from harness.agents.user_code import load_object
from harness.campaign import CampaignOptions
from harness.game.find import find_game
from harness.referee.rule_sets import check_rules, format_rules, parse_rules
from harness.screen.state import GINNY, YOU
from harness.session.driver import Cpu
from harness.verify import STYLE_NAMES, Settings, Summary, verify
from harness.verify.mismatches.folder import SavedMismatch, claim_folder, save_mismatch
from harness.verify.report import html_report
from harness.verify.suspects import find_suspects
from harness.verify.text_report import text_report

_DEALERS = {"you": (YOU,), "ginny": (GINNY,), "both": (YOU, GINNY)}


def _parse_range(text: str) -> range:
    ends = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:(?:-|–|\.\.)\s*([0-9]{1,9})\s*)?", text)
    seqs = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)
    if not seqs or seqs[-1] not in SEQUENCE_NUMBERS:
        raise InputError(f"--seq takes a number or a range such as 0-199, within 0-32767; not {text!r}")
    return seqs


@click.command(short_help="Play whole games, checking every move against the rules.")
@game_option
@click.option(
    "--seq", default="0-49", show_default=True, metavar="A-B", help="Sequence numbers, both ends included."
)
@click.option(
    "--dealer",
    type=click.Choice(list(_DEALERS), case_sensitive=False),
    default="both",
    show_default=True,
    help="Who deals the first hand.",
)
@click.option(
    "--player",
    default=STYLE_NAMES[0],
    show_default=True,
    metavar="PLAYER",
    help=f"{', '.join(STYLE_NAMES)}, any other player of `arena`, or module:Class.",
)
@click.option(
    "--hands", type=click.IntRange(1), metavar="N", help="Play only the first N hands of each game."
)
@click.option("--strict", is_flag=True, help="Fail on the original's named quirks too.")
@click.option("--fail-fast", is_flag=True, help="Stop at the first mismatch.")
@click.option("--rules", metavar="FILE.py:NAME", help="A GinRules value to hold the game against.")
@click.option("--model", metavar="FILE.py:CLASS", help="Your own checks: a class with check(session, game).")
@click.option("--no-routines", is_flag=True, help="Call no routine directly: for a copy that has moved them.")
@click.option("--html", type=OUTPUT_FILE, help="Write a report, with coverage.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="mismatches",
    show_default=True,
    help="The folder for the scripts and screenshots of any mismatches.",
)
@export_option
@machine_options
@campaign_options
@json_option
def command(
    game: str | None,
    seq: str,
    dealer: str,
    player: str,
    hands: int | None,
    strict: bool,
    fail_fast: bool,
    rules: str | None,
    model: str | None,
    no_routines: bool,
    html: Path | None,
    out: Path,
    export: Path | None,
    cpu: Cpu,
    roms: Path | None,
    skip: bool,
    campaign: CampaignOptions,
    as_json: bool,
) -> int:
    """Play whole games, and compare screen and memory with the rules after every move.

    Each of Ginny's decisions is also put to her twin, and the game's routines are called on generated
    hands. The original's known bugs are counted as named quirks. Anything else is a mismatch: it is shrunk
    to a short script, the routines likeliest to hold the fault are named, and the status is 1.
    """
    seqs = _parse_range(seq)
    claim_folder(out, [Path(path) for path in (html, export, campaign.results) if path])
    settings = Settings(
        find_game(game, remember=True),
        player,
        hands,
        cpu,
        roms,
        skip,
        coverage=bool(html),
        rules=GINNY64 if rules is None else _load_rules(rules),
        model=model,
        routines=not no_routines,
        export=export,
    )
    notify(settings.game.notice)
    with guard_streams():
        with ProgressBar("games") as bar:
            summary = verify(
                settings,
                seqs,
                _DEALERS[dealer],
                options=campaign,
                on_progress=bar,
                stop_at_mismatch=fail_fast,
            )
        summary.suspects = find_suspects(settings, summary.examples)
        saved = [save_mismatch(settings, example, out) for example in summary.examples]

    if as_json:
        print_json(summary.as_dict() | {"saved": [each.as_dict() for each in saved]})
    else:
        click.echo("\n".join(text_report(summary)))
    for each in saved:
        notify(f"Mismatch in {each.reproduction.mismatch}\n{indent(each.advice, '  ')}")
    if html:
        given = {"game": game, "seq": seq, "dealer": dealer, "player": player, "hands": hands}
        _write_report(html, summary, saved, given | {"rules": rules, "model": model})
    if strict and summary.quirks:
        notify("The quirks fail the run, as --strict asks.")
    return 1 if summary.mismatches or (strict and summary.quirks) else 0


def _load_rules(name: str) -> GinRules:
    rules = load_object(name, "rule set")
    if not isinstance(rules, GinRules):
        raise InputError(f"{name} is not a GinRules value, such as replace(GINNY64, undercut_bonus=24)")
    check_rules(rules)
    return parse_rules(format_rules(rules))  # of our own class, which any worker can unpickle


def _write_report(
    path: Path, summary: Summary, saved: list[SavedMismatch], given: Mapping[str, object]
) -> None:
    options = [word for name, value in given.items() if value for word in (f"--{name}", str(value))]
    reproductions, advice = [each.reproduction for each in saved], [each.advice for each in saved]
    page = html_report(summary, reproductions, command_line(["ginny64", "verify", *options]), advice)
    write_atomic(path, page.encode(errors="replace"))  # a file's name need not be UTF-8
    notify(f"The report is in {path}")
