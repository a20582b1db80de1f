"""Making and changing a world."""
