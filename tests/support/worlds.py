"""A world and all that is done to it, as plain data that can be replayed, mirrored, shrunk and printed."""

import inspect
from dataclasses import dataclass, field, fields, replace

from support.oracle_zones import is_zone, zone_place

import surefoot as sf

DIRECTIONS = (sf.UP, sf.RIGHT, sf.DOWN, sf.LEFT)

# An action is (verb, name, *arguments). The name is that of a body or shape, or None.
CALLS = {
    "add": "{0} = world.add({1}, {2}, {3}, {4}, **{5})",
    "shape": "{0} = world.add_shape({1}, {2}, closed={3})",
    "cage": "# {0}: no body leaves {1}; one-way: {2}",
    "move": "{0}.move({1}, {2}, slide={3}, snap={4})",
    "speed": "{0}.vx, {0}.vy = {1}, {2}",
    "step": "world.step()",
    "set": "setattr({0}, {1!r}, {2})",
    "ignore": "{0}.ignore = {1}",
    "teleport": "{0}.teleport({1}, {2})",
    "resize": "{0}.resize({1}, {2})",
    "drop": "{0}.drop_through()",
    "remove": "world.remove({0})",
    "set_tile": "world.set_tile({1}, {2}, {3})",
    "query": "world.query({1}, {2}, {3}, {4}, mask={5})",
    "boxcast": "world.boxcast(({1}, {2}, {3}, {4}), {5}, {6}, mask={7})",
    "raycast": "world.raycast(({1}, {2}), ({3}, {4}), mask={5})",
    "attach": "{0}.attach({1})",
    "detach": "{0}.detach()",
    "crate": "sf.Crate({0})",
    "push": "{0}.mover.push({1}, {2})",
    "shift": "{0}.move({1}, {2})",
    "turn": "{0}.turn({1}, ({2}, {3}))",
    "cue": "Cue({0}).act = lambda: ",  # the rest is an action
    "suspend": "world.suspend({0})",
    "resume": "world.resume({0})",
    "put_back": "world.put_back({0})",
    "remove_cell": "world.remove(cell_{1}_{2} := world.cells_at({1}, {2})[0])",
    "put_cell_back": "world.put_back(cell_{1}_{2})",
}
MAKERS = ("add", "shape")
PASSING = ("move", "step", "speed", "teleport", "resize", "push", "shift", "turn", "cue")


class Cue(sf.Mover):
    """Does one thing, in its body's next turn."""

    def update(self, dt):
        self.body.mover = None
        self.act()


@dataclass
class Story:
    """With no `cells` at all (None), the world has no level."""

    tile_size: tuple = (16, 16)
    columns: int = 8
    rows: int = 8
    edges: tuple = ("open", "open")
    cells: dict | None = None
    actions: list = field(default_factory=list)

    @property
    def size(self):
        return self.columns * self.tile_size[0], self.rows * self.tile_size[1]

    def grid(self):
        numbers = {tile: number for number, tile in enumerate(dict.fromkeys(self.cells.values()), 1)}
        rows = [
            [numbers.get(self.cells.get((column, row)), 0) for column in range(self.columns)]
            for row in range(self.rows)
        ]
        return rows, {number: tile for tile, number in numbers.items()}

    def world(self):
        if self.cells is None:
            return sf.World(gravity=900)
        rows, roles = self.grid()
        level = sf.from_grid(rows, tile_size=self.tile_size, roles=roles)
        return sf.World(level, gravity=900, edges=self.edges)

    def script(self):
        """The story as a program."""
        lines = ["import surefoot as sf"]
        if any(action[0] == "cue" for action in self.actions):
            lines.append(inspect.getsource(Cue))
        if self.cells is None:
            lines.append("world = sf.World(gravity=900)")
        else:
            rows, roles = self.grid()
            named = ", ".join(f"{number}: {_shown(tile)}" for number, tile in roles.items())
            lines.append(f"level = sf.from_grid({rows}, tile_size={self.tile_size}, roles={{{named}}})")
            lines.append(f"world = sf.World(level, gravity=900, edges={self.edges})")
        return "\n".join(lines + [_call(*action) for action in self.actions])


def _call(verb, *arguments):
    return CALLS[verb].format(*map(_shown, arguments)) + (_call(*arguments[1:]) if verb == "cue" else "")


def _names_in(action):
    """Those that must have been made for it to be performed."""
    if action[0] == "cue":
        return {action[1], *_names_in(action[2:])}
    return set(action[1:3] if action[0] == "attach" else action[1:2])


def _shown(value):
    if not isinstance(value, sf.Tile):
        return value
    given = [(f.name, getattr(value, f.name)) for f in fields(value) if getattr(value, f.name) != f.default]
    return f"sf.Tile({', '.join(f'{name}={setting!r}' for name, setting in given)})"


class Stage:
    """A real world, on which actions are performed through the public API."""

    def __init__(self, story):
        self.world = story.world()
        self.named = {}
        self.names = {}
        self.removed_cells = {}
        self.perform_cue = lambda action: self.perform(*action)

    def key(self, target):
        """What a contact's target is called in the story."""
        if target is None:
            return "edge"
        return self.names.get(target) or (target.column, target.row)

    def place(self, target):
        """What a body enters: as `key`, but all the cells of one zone tile are one place."""
        is_zone_cell = isinstance(target, sf.Cell) and is_zone(target.tile)
        return zone_place(target.tile) if is_zone_cell else self.key(target)

    def perform(self, verb, name, *arguments):
        world, it = self.world, self.named.get(name)
        match verb, arguments:
            case "move", (dx, dy, slide, snap):
                return it.move(dx, dy, slide=slide, snap=snap)
            case "step", ():
                return world.step()
            case "speed", (vx, vy):
                it.vx, it.vy = vx, vy
            case "add", (*rect, options):
                self._name(name, world.add(*rect, **options))
            case "shape", (points, tile, closed):
                self._name(name, world.add_shape(points, tile, closed=closed))
            case "set", (attribute, value):
                setattr(it, attribute, value)
            case "ignore", (other,):
                it.ignore = self.named.get(other)
            case "teleport", place:
                it.teleport(*place)
            case "resize", size:
                return it.resize(*size)
            case "drop", ():
                return it.drop_through()
            case "remove", ():
                world.remove(it)
            case "set_tile", change:
                world.set_tile(*change)
            case "query", (*rect, mask):
                return world.query(*rect, mask=mask)
            case "boxcast", (*rect, dx, dy, mask):
                return world.boxcast(rect, dx, dy, mask=mask)
            case "raycast", (x, y, end_x, end_y, mask):
                return world.raycast((x, y), (end_x, end_y), mask=mask)
            case "attach", (other,):
                it.attach(self.named[other])
            case "detach", ():
                it.detach()
            case "crate", ():
                sf.Crate(it)
            case "push", displacement:
                return it.mover.push(*displacement)
            case "shift", displacement:
                return it.move(*displacement)
            case "turn", (degrees, *pivot):
                return it.turn(degrees, pivot)
            case "cue", action:
                Cue(it).act = lambda: self.perform_cue(action)
            case (("suspend" | "resume" | "put_back"), ()):
                getattr(world, verb)(it)
            case "remove_cell", place:
                self.removed_cells[place] = world.cells_at(*place)[0]
                world.remove(self.removed_cells[place])
            case "put_cell_back", place:
                world.put_back(self.removed_cells[place])
        return None

    def _name(self, name, target):
        self.named[name] = target
        self.names[target] = name


def shrink(story, fails):
    """A smaller story for which `fails` is still true."""

    def with_actions(actions):
        made = {None} | {action[1] for action in actions if action[0] in MAKERS}
        kept = [action for action in actions if _names_in(action) <= made]
        return replace(story, actions=kept)

    before = None
    while story != before:
        before = story
        story = next(filter(fails, _shortcuts(story)), story)
        story = with_actions(_fewest(story.actions, lambda actions: fails(with_actions(actions))))
        if story.cells:
            cells = _fewest(list(story.cells.items()), lambda c, s=story: fails(replace(s, cells=dict(c))))
            story = replace(story, cells=dict(cells))
        for simpler in _simplifications(story):
            if fails(simpler):
                story = simpler
                break
    return story


def _fewest(items, fails):
    chunk = len(items)
    while chunk:
        for start in reversed(range(0, len(items), chunk)):
            fewer = items[:start] + items[start + chunk :]
            if fails(fewer):
                items = fewer
        chunk //= 2
    return items


def _made_in_place(stage, action):
    if action[0] == "shape":
        return *action[:2], list(stage.named[action[1]].points), *action[3:]
    return (*action[:2], *stage.named[action[1]].rect, action[-1]) if action[0] == "add" else action


def _shortcuts(story):
    """Start each body and shape as it is just before the last few actions, and leave out how it got there."""
    for kept in (1, 2, 4, 16):
        early, stage = story.actions[:-kept], Stage(story)
        for action in early:
            stage.perform(*action)
        direct = [_made_in_place(stage, action) for action in early if action[0] not in PASSING]
        bodies = [(stage.key(body), body) for body in stage.world.bodies]
        direct += [("speed", name, body.vx, body.vy) for name, body in bodies if body.vx or body.vy]
        if len(direct) < len(early):
            yield replace(story, actions=direct + story.actions[-kept:])


def _simplifications(story):
    if story.edges != ("open", "open"):
        yield replace(story, edges=("open", "open"))
    for number, action in enumerate(story.actions):
        if action[0] == "cue":
            yield replace(story, actions=[*story.actions[:number], action[2:], *story.actions[number + 1 :]])
        for option in [name for name in action[-1] if name != "up"] if action[0] == "add" else ():
            plainer = (*action[:-1], {name: value for name, value in action[-1].items() if name != option})
            yield replace(story, actions=[*story.actions[:number], plainer, *story.actions[number + 1 :]])
