"""The player and the platforms, a frame at a time."""
