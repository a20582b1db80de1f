"""One search: what it tries, and in what order."""
