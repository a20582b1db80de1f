"""Pairs moving platforms and hazards with the lines that are their paths."""

from surefoot.formats.common.draft import DraftObject
from surefoot.formats.common.overrides import Meaning
from surefoot.formats.common.vocabulary import mentions
from surefoot.formats.meaning.objects import ROUTED_NAMES, ObjectPlan
from surefoot.formats.meaning.routes import Routes
from surefoot.formats.reading.names import words
from surefoot.model.roles import SOLID_ROLES

_PATH_WORDS = frozenset("path route track".split())


def _could_be_path(one: ObjectPlan, roles: tuple[str, ...]) -> bool:
    names = [name for _, name in one.thing.labels.names]
    if one.meaning.role not in roles or any(mentions(name, "enemy") for name in names):
        return False
    named_so = not _PATH_WORDS.isdisjoint(word for name in names for word in words(name))
    return one.thing.form == "line" or (one.thing.form == "polygon" and named_so)


def settle_paths(planned: list[ObjectPlan], routes: Routes) -> None:
    """Gives moving platforms their paths, and then moving hazards."""
    routes.offer_paths(one.thing for one in planned if _could_be_path(one, ("empty", "platform")))
    for one in planned:
        if one.is_ledge and routes.leads_away(one.thing):
            one.meaning = Meaning("platform", "it is named as a platform, and a path leads away from it")
    _give_paths(planned, routes, "platform", ())
    if any(one.meaning.role == "moving_hazard" for one in planned):
        deadly = ("hazard", "moving_hazard")  # as a saw's path is, by its name or its layer
        routes.offer_paths(one.thing for one in planned if _could_be_path(one, deadly))
        _give_paths(planned, routes, "moving_hazard", deadly)


def _give_paths(planned: list[ObjectPlan], routes: Routes, role: str, also: tuple[str, ...]) -> None:
    """A line that is a path is nothing else. `also` are more roles that a path or a stop may have been given."""
    taken: set[DraftObject] = set()
    for one in planned:
        if one.meaning.role == role:
            paths = routes.named_paths(one.thing)
            under = None if paths else routes.path_under(one.thing)
            one.paths = (under,) if under else tuple(paths)
            taken.update(one.paths)
    for one in planned:
        if one.paths:
            continue
        if one.thing in taken and one.meaning.role in ("empty", "platform", "ledge", *SOLID_ROLES, *also):
            one.meaning = Meaning("empty", f"it is a {ROUTED_NAMES[role]}'s path")
        elif one.meaning.role == role and routes.is_accessory(one.thing):
            one.meaning = Meaning("empty", "another object points at it")
