"""`ginny64 play`: the untouched game, with an assistant that presses its keys for the player.

The window and the terminal share everything but their own modules. Input becomes tasks in the
assistant's queue; after each task, a `Status` says what to show.
"""
