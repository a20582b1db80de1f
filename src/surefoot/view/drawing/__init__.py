"""The camera and the pen."""
