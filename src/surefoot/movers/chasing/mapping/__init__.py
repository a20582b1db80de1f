"""The map that chasers share, and routes across it."""
