"""Lengths, outlines, and where they are."""
