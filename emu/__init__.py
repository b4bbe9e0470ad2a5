"""A cycle-level Commodore 64. It knows no cards and no window."""
