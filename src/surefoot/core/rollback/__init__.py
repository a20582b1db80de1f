"""Saving, hashing and copying a world."""
