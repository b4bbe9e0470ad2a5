"""Trains the expert's networks against Ginny's twin: `python -m tools.train_expert --help`."""
