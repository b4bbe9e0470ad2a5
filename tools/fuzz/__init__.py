"""Feeds damaged files to every parser, and reports tracebacks, crashes and hangs. See docs/formats.md."""
