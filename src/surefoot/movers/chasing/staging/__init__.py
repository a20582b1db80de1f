"""A second world, where a stand-in tries leaps out with the real physics."""
