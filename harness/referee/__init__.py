"""Follows a session key by key with a model of the rules, and objects to the first difference."""

from harness.referee.findings import Findings, MismatchError
from harness.referee.quirks import Quirk
from harness.referee.referee import Referee

__all__ = ["Findings", "MismatchError", "Quirk", "Referee"]
