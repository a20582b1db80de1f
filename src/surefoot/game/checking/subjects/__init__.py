"""A game as the search plays it."""
