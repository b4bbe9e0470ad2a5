"""Scripts: text files of moves, keys, expectations and screenshots. docs/scripting.md has the language."""

from harness.script.parser import Script, parse_script, read_script
from harness.script.runner import Failure, Outcome, game_for, run_script

__all__ = ["Failure", "Outcome", "Script", "game_for", "parse_script", "read_script", "run_script"]
