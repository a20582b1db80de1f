"""Doors, flags, ways out and loose platforms mean different things in different company."""

from surefoot.formats.common.overrides import Meaning
from surefoot.formats.meaning.notes import Note, key_for, remedy
from surefoot.formats.meaning.plans import RoomPlan

_Changes = dict[str, tuple[str, str]]  # for a hint, its role and the reason

# For a hint and the role that it is given: the doubt, and the role to try instead.
_DOUBTS = {
    ("door", "goal"): ("the level has no key, so its doors are taken as the goal", "door"),
    ("door", "empty"): ("the level has no key, so its doors are taken as open", "door"),
    ("lock", "empty"): ("the level has no key, so its locks are taken as open", "door"),
    ("ledge", "one_way"): ("objects that are named as platforms are taken as one-way", "solid"),
    ("way_out", "goal"): ("the level has no goal, so what leads to another level is taken as one", "empty"),
}


class Company:
    """What all the rooms of a world hold between them."""

    def __init__(self, rooms: list[RoomPlan]) -> None:
        each = [room.roles() for room in rooms]
        self.roles = set[str]().union(*each)
        self.is_world = len(rooms) > 1
        self.has_stages = sum(map(_is_stage, each)) > 1
        self.doors_are_passages = sum("door" in roles for roles in each) > 1


def _is_stage(roles: set[str]) -> bool:
    return {"spawn", "goal"} <= roles


def settle_company(room: RoomPlan, company: Company) -> list[Note]:
    """A room that is played from its own spawn to its own goal keeps its keys to itself."""
    here = room.roles()
    if company.has_stages and _is_stage(here):
        company = Company([room])
    everywhere, in_world = company.roles, company.is_world
    is_beside_ground = "solid" in (here if "spawn" in here else everywhere)
    changes = _goals_and_doors(everywhere, in_world)
    if company.doors_are_passages and "key" not in everywhere:
        changes["door"] = changes["lock"]
    changes["ledge"] = (
        ("one_way", "beside solid ground") if is_beside_ground else ("solid", "and nothing else is solid")
    )

    def settled(meaning: Meaning) -> Meaning:
        if meaning.given or meaning.role not in changes:
            return meaning
        role, reason = changes[meaning.role]
        return Meaning(role, f"{meaning.why}, {reason}" if reason else meaning.why)

    examples: dict[str, str] = {}
    for plan in room.layers:
        layer = plan.guess.layer
        parts = [kind.labels for kind in layer.kinds] + [one.thing.labels for one in plan.objects]
        for labels, meaning in zip(parts, plan.contents, strict=True):
            if meaning.role in changes and not meaning.given and meaning.role not in examples:
                examples[meaning.role] = key_for(labels if meaning.role != plan.meaning.role else None, layer)
        plan.meaning, plan.cells = settled(plan.meaning), list(map(settled, plan.cells))
        for one in plan.objects:
            one.meaning = settled(one.meaning)
    if not in_world:
        examples.pop("way_out", None)  # leaving is how a level alone is won
    doubts = ((_DOUBTS.get((hint, changes[hint][0])), key) for hint, key in examples.items())
    return [Note(f"{doubt[0]}; {remedy(key, doubt[1])}", doubtful=True) for doubt, key in doubts if doubt]


def _goals_and_doors(roles: set[str], in_world: bool) -> _Changes:
    # Between rooms, a way out is more often a passage than the end.
    surest_first = ("goal", "flag", "way_out") if in_world else ("goal", "way_out", "flag")
    surest = next((hint for hint in surest_first if hint in roles), None)
    outdone = "empty", "but the level has a goal"
    changes = {
        "flag": ("goal", "and no other goal") if surest == "flag" else outdone,
        "way_out": ("goal", "") if surest == "way_out" or not in_world else outdone,
        "lock": ("door", ""),
    }
    if "key" not in roles:
        changes["lock"] = "empty", "but the level has no key"
        changes["door"] = changes["lock"] if surest else ("goal", "with no key to open it")
    return changes
