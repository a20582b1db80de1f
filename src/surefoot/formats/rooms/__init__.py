"""Joins the rooms of a world, each read as a level of its own, into one level."""
