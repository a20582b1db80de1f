"""A whole move, a whole tick, and the lanes that spare them sweeps."""
