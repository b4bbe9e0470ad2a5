"""Our strongest player of GINNY64's gin rummy."""

from cardgames.gin.expert.player import Advice, Expert

__all__ = ["Advice", "Expert"]
