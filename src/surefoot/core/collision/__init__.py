"""What a box would meet. Nothing here moves one."""
