"""The error that every level reader raises."""


class LevelError(ValueError):
    """A level could not be read. The message names the file, the place in it and the cause."""
