"""Gin rummy: one engine for four rule sets, and its computer players."""
