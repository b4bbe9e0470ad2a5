"""The table's screens as lines of text. They fit 80 columns by 24 rows, and make do with fewer."""

import textwrap
from collections.abc import Iterable, Sequence

from rich.text import Text

from cardgames.cards import SUIT_SYMBOLS
from ginny64.table.frontend import Command, Question
from ginny64.table.lobby import MENU, Lobby
from ginny64.table.scene import YOU, Choice, Face, Scene, Seat
from ginny64.table.sitting import Sitting
from ginny64.ui.card_names import card_name, is_red

_TITLE = "bold yellow"
_SEAT_STYLES = ("bold", "bold bright_red", "bold bright_yellow", "bold bright_magenta")
_TEXT_WIDTH = 76
_CARD_WIDTH = 4  # with the space after it
_STORY_ROWS = 8
_EVERYWHERE = (Command("Keys", "?"), Command("Quit", "Q"))


def menu_page(lobby: Lobby) -> list[Text]:
    lines = [Text(" The card table", _TITLE), Text()]
    for number, variant in enumerate(MENU):
        pointer = ">" if number == lobby.selected else " "
        title = f" {pointer} {number + 1} {variant.title:<18}"
        lines.append(Text.assemble((title, "bold"), (lobby.status(variant), "yellow")))
        lines += [Text(f"     {variant.goal} ({variant.company})", "dim"), Text()]
    return [*lines, _keys([Command("Play", f"1-{len(MENU)}"), *_EVERYWHERE])]


def question_page(question: Question, columns: int) -> list[Text]:
    width = max(10, min(_TEXT_WIDTH, columns - 2))
    body = [
        line for paragraph in question.text.split("\n") for line in textwrap.wrap(paragraph, width) or [""]
    ]
    title = Text(f" {question.title}", _TITLE)
    return [title, Text(), *(Text(f" {line}") for line in body), Text(), _keys(question.answers)]


def table_page(sitting: Sitting, commands: Sequence[Command], columns: int, rows: int) -> list[Text]:
    scene, match = sitting.scene, sitting.match
    about = f"   Hand {match.hand_number}, seed {match.seed}"
    title = Text.assemble((f" {match.variant.title}", _TITLE), (about, "dim"), "  ")
    lines = [title + _keys(_EVERYWHERE), Text()]
    for number, seat in enumerate(scene.seats[1:], 1):
        lines.append(_plate(scene, number) + _opponents_cards(seat))
    lines += [Text(), _middle(scene), Text(), _plate(scene, YOU), *_hand(sitting, columns), *_status(sitting)]

    choices: list[Choice | Command] = list(scene.choices)
    if scene.playable:
        choices = [Command("Point", "←→"), Command("Pick", "Enter"), *choices]
    lines += [_keys(choices), Text()]

    footer = _keys(commands)
    room = min(_STORY_ROWS, rows - len(lines) - 2)
    if room < 0:
        return [line for line in [*lines, footer] if line.plain]
    story = [Text(f" {line}", "dim") for line in match.presenter.story[-room:]] if room else []
    return [*lines, *story, *[Text()] * (room - len(story) + 1), footer]


def _card(face: Face, is_dimmed: bool = False, is_fresh: bool = False) -> Text:
    if face is None:
        return Text("▒", "red")
    paper = "grey58" if is_dimmed else "light_goldenrod1" if is_fresh else "bright_white"
    return Text(f"{card_name(face):>3}", f"{'red3' if is_red(face) else 'grey0'} on {paper}")


def _cards(faces: Sequence[Face]) -> Text:
    return Text("" if None in faces else " ").join(map(_card, faces))


def _plate(scene: Scene, number: int) -> Text:
    seat = scene.seats[number]
    name = f" {'>' if scene.to_move == number else ' '} {seat.name:<6}{seat.score:>4}"
    return Text.assemble((name, _SEAT_STYLES[number]), f"  {seat.note:<16}")


def _opponents_cards(seat: Seat) -> Text:
    if len(seat.cards) > 12 and None not in seat.cards:
        return Text().join(map(_card, seat.cards))
    return Text("  ").join(_cards(group.cards) for group in seat.groups)


def _middle(scene: Scene) -> Text:
    line = Text("   ")
    if piles := scene.piles:
        line += Text.assemble(
            "Stock ", ("▒▒▒", "red"), f" {piles.stock:<6}Upcard ", _cards(piles.discards[-1:])
        )
        if piles.called is not None:
            line.append(f"   {SUIT_SYMBOLS[piles.called]} {piles.called.name.title()} called", "bold")
        return line
    for number, seat in enumerate(scene.seats):
        played = _cards(seat.in_front) if seat.in_front else Text(" · ", "dim")
        line += Text.assemble((f"{seat.name} ", _SEAT_STYLES[number]), played, "    ")
    return line


def _hand(sitting: Sitting, columns: int) -> list[Text]:
    """The cards, and under them marks that do not depend on colour."""
    scene = sitting.scene
    pointed = sitting.hand[sitting.cursor] if sitting.hand and not scene.result else None
    lines = [Text("   "), Text("   ")]
    for group in scene.seats[YOU].groups:
        for card in group.cards:
            if len(lines[-1]) + _CARD_WIDTH > columns:
                lines += [Text("   "), Text("   ")]
            is_dimmed = scene.playable is not None and card not in scene.playable
            is_singled_out = scene.playable is not None and len(scene.playable) < len(sitting.hand)
            mark = "*" if card in scene.chosen else "·" if is_singled_out and not is_dimmed else " "
            lines[-2] += _card(card, is_dimmed, card in scene.fresh | scene.chosen) + " "
            lines[-1].append(f"^{mark.replace(' ', '^')}^ " if card is pointed else f" {mark}  ", _TITLE)
        lines[-2].append("  ")
        lines[-1].append("  ")
    return lines


def _status(sitting: Sitting) -> list[Text]:
    if result := sitting.scene.result:
        return [Text(f" {result.headline}", _TITLE), *(Text(f" {line}") for line in result.lines)]
    if message := sitting.message:
        return [Text(f" {message.text}", "bold bright_red" if message.is_refusal else _TITLE)]
    return [Text(f" {sitting.scene.prompt}", "bold")]


def _keys(commands: Iterable[Choice | Command]) -> Text:
    def entry(command: Choice | Command) -> Text:
        if isinstance(command, Choice) and not command.ready:
            return Text(f"{command.key} {command.label}", "dim")
        return Text.assemble((command.key, _TITLE), f" {command.label}")

    return Text(" ") + Text("   ").join(map(entry, commands))
