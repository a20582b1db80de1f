"""A game of the user's own: what it must have, how it is saved, and how it is found in a file."""
