"""Card games: rules and computer players, with no emulator and no I/O."""
