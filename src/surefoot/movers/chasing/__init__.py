"""How a `Chaser` finds its way: a map of places, and leaps that a stand-in has tried."""
