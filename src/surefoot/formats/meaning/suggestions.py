"""Names that look like a role which is never guessed, for `surefoot info` to point out."""

from collections.abc import Iterator

from surefoot.formats.common.draft import Labels
from surefoot.formats.common.vocabulary import hint_in
from surefoot.formats.meaning.clues import names_in
from surefoot.formats.meaning.objects import ObjectPlan
from surefoot.formats.meaning.plans import LayerPlan
from surefoot.formats.meaning.routes import Routes
from surefoot.formats.reading.names import loosely, words

_WATER_WORDS = frozenset("water underwater pool pond lake river swim swimmable".split())
_CRATE_WORDS = frozenset("crate pushable".split())
_CRATE_NAMES = frozenset("box pushbox pushblock movablebox movableblock".split())  # not "hit box"
_SAW_WORDS = frozenset("saw sawblade buzzsaw blade".split())
_OTHER_THINGS = ("scenery", "other", "hazard", "enemy", "coin", "key")  # "water backdrop", "lava pool"


def suggestions(plans: list[LayerPlan], routes: Routes) -> tuple[tuple[str, str], ...]:
    """Pairs of a name and a role. Whatever `roles` has named is left out."""
    found: dict[str, str] = {}
    for plan in plans:
        if plan.meaning.given or plan.guess.inert or plan.guess.layer.form in ("auto", "image"):
            continue
        names = dict.fromkeys(name for labels in _guessed_labels(plan) for name in names_in(labels))
        found.update((name, role) for name in names if (role := _role_in(name)))
        for one in plan.objects:
            if not one.meaning.given and (name := _moving_hazard_name(one, plan, routes)):
                found[name] = "moving_hazard"
    return tuple(found.items())


def _guessed_labels(plan: LayerPlan) -> Iterator[Labels]:
    layer = plan.guess.layer
    parts = [kind.labels for kind, meaning in zip(layer.kinds, plan.cells, strict=True) if not meaning.given]
    parts += [one.thing.labels for one in plan.objects if not one.meaning.given]
    if parts:
        yield from (layer.labels, *parts)


def _role_in(name: str) -> str | None:
    if not _WATER_WORDS.isdisjoint(words(name)):
        role = "water"
    elif not _CRATE_WORDS.isdisjoint(words(name)) or loosely(name) in _CRATE_NAMES:
        role = "crate"
    else:
        return None
    return None if hint_in(name) in _OTHER_THINGS else role


def _moving_hazard_name(one: ObjectPlan, plan: LayerPlan, routes: Routes) -> str | None:
    """What to call a hazard that has a path. A line is its own path only if it is named as a saw."""
    thing = one.thing
    if one.meaning.role not in ("hazard", "empty"):
        return None
    for name in (*(name for _, name in thing.labels.names), plan.guess.layer.name):
        is_saw = not _SAW_WORDS.isdisjoint(words(name)) and hint_in(name) in (None, "hazard", "moving")
        if is_saw or (one.meaning.role == "hazard" and hint_in(name) == "hazard"):
            moves = (
                is_saw if thing.form == "line" else routes.says_it_moves(thing) or routes.path_under(thing)
            )
            return name if moves else None
    return None
