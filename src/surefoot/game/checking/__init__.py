"""The search that tells whether a level can be beaten."""
