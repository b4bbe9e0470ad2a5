"""The card table in a text terminal."""
