"""The engine's records."""
