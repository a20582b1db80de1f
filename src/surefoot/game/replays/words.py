"""How a playback went, in words."""

from surefoot.formats import plain
from surefoot.formats.reading.names import counted
from surefoot.game.replays.recording import Checkpoint, Recording
from surefoot.version import VERSION


def ending(end: Checkpoint, recording: Recording) -> str:
    if recording.needs == "game":
        return f"{'Won' if end.won else 'Did not win'} in {counted(end.tick, 'tick')}."
    return (
        f"{'Reached' if end.won else 'Did not reach'} the goal in {counted(end.tick, 'tick')}, "
        f"with {counted(end.coins, 'coin')} and {counted(end.deaths, 'death')}."
    )


def comparison(
    recording: Recording, level_changed: bool, matched: int, parting: tuple[Checkpoint, Checkpoint] | None
) -> list[str]:
    """`matched` is the last tick that agreed. `parting` is the first checkpoint that did not: as recorded, and now."""
    lines = ["The level has changed since this was recorded."] if level_changed else []
    if recording.made_by != VERSION:
        lines.append(f"It was recorded by Surefoot {plain(recording.made_by)}, and this is {VERSION}.")
    if parting is None:
        return [*lines, f"It {'still ' if lines else ''}matches the recording at every checkpoint."]
    then, now = parting
    when = f"between ticks {matched} and {then.tick}" if then.tick else "at the start, tick 0"
    place = f"the hero's feet are at ({now.x:g}, {now.y:g})"
    if (now.x, now.y) == (then.x, then.y):
        lines.append(f"It diverged {when}: {place} as recorded, but something else differs.")
    else:
        lines.append(f"It diverged {when}: {place}, and were at ({then.x:g}, {then.y:g}).")
    if not level_changed and recording.needs:
        lines.append(
            f"The level is the same, so your {recording.needs} has changed, or does not repeat itself."
        )
    elif not level_changed:
        lines.append(
            "The level is the same, so the physics or the rules have changed, or the file was edited."
        )
    return [*lines, f"As recorded: {ending(recording.checkpoints[-1], recording)}"]
