"""Ready-made characters. Each uses only the public `Body` and `World`, as a mover of your own would."""
