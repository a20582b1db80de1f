"""The game's sprites, as obstacles in the core."""
