"""The window loop, and the games that it plays."""
