"""What to tell someone whose level cannot be played as it was read."""

from surefoot.formats import nothing_solid
from surefoot.model.errors import LevelError
from surefoot.model.level import Level


def require_ground(level: Level, path: str) -> None:
    """Raises `LevelError`, with the `--role` to try, if there is nothing to stand on."""
    advice = nothing_solid(level)
    if advice:
        raise LevelError(f"{path}: {advice}")
