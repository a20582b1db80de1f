"""Arcade's two physics engines, on Surefoot's collision. Changing the import is the whole port."""

try:
    import arcade  # noqa: F401
except ModuleNotFoundError as error:
    if error.name != "arcade":
        raise
    raise ModuleNotFoundError(
        'surefoot.arcade needs Arcade, which is not installed. Install it with: pip install "arcade>=3.3,<4"',
        name="arcade",
    ) from None

from surefoot.arcade.engines import PhysicsEnginePlatformer, PhysicsEngineSimple

__all__ = ["PhysicsEnginePlatformer", "PhysicsEngineSimple"]
