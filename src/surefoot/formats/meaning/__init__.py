"""Gives a draft's layers, tiles and objects their roles, by the same rules for Tiled and LDtk.

Start at `build.py`. `ground.py` lists the kinds of evidence, which have a file each in `evidence/`.
"""
