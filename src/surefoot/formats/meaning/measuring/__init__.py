"""Measures a level for the evidence, and decides nothing."""
