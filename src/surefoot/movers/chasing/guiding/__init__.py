"""One chaser: what it remembers, and what it does in a tick."""
