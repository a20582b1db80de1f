"""Small complete games, and the level that `surefoot play` opens by default."""
