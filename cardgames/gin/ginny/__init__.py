"""Ginny's twin: a model of GINNY64's strategy, bugs included, that needs no emulator."""

from cardgames.gin.ginny.memory import SeenList, seen_list
from cardgames.gin.ginny.player import Ginny
from cardgames.gin.ginny.weights import GinnyWeights

__all__ = ["Ginny", "GinnyWeights", "SeenList", "seen_list"]
