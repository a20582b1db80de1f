"""Collision and motion, in whole numbers. Knows no file format."""
