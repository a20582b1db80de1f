"""Telling the moments of a game apart."""
