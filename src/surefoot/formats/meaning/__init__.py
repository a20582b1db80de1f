"""Gives a draft's layers, tiles and objects their roles, by the same rules for Tiled and LDtk."""
