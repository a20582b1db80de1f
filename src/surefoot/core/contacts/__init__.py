"""What boxes and casts met."""
