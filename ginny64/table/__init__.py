"""The card table: the native games, in a window or a terminal.

A `Match` runs the rules. A presenter turns it into a `Scene`, which holds only what the player may see.
`Sitting` and `Lobby` take the player's actions. The window and the terminal only draw and pass on input.
"""
