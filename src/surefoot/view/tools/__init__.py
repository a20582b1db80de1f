"""The debug overlay, and still images."""
