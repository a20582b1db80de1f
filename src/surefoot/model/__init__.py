"""What a level is made of, as plain data, and the checks and base classes that every part above shares.

Knows no physics and no file format.
"""
