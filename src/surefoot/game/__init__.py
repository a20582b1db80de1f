"""The stock rules of a platform game, and what is built on them. Opens no window."""
