"""`sf.check` for tests, and the mark for a search that only the compiled build is quick enough for."""

import pytest

import surefoot as sf

compiled_only = pytest.mark.skipif(not sf.COMPILED, reason="too long a search for the pure build")


def check(level, **settings):
    """The level may be drawn, as rows. A route is played again here, and must win just as it did."""
    level = sf.from_text(level) if isinstance(level, (str, list, tuple)) else level
    report = sf.check(level, **{"time_limit": 600} | settings)
    if report.replay is not None:
        hero = settings.get("hero")
        playback = report.replay.run(hero=hero if callable(hero) else None)
        assert playback.won and playback.diverged_at is None
    return report


def verdict(level, **settings):
    return check(level, **settings).verdict
