"""The kinds of evidence for which layers are the ground. `ground.py` gives their order."""
