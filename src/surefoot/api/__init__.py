"""The classes that users hold. They check their arguments, and call the core."""
