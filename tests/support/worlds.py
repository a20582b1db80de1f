"""A world and all that is done to it, as plain data that can be replayed, mirrored, shrunk and printed."""

from dataclasses import dataclass, field, fields, replace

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
}
MAKERS = ("add", "shape")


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
        if self.cells is None:
            lines.append("world = sf.World(gravity=900)")
        else:
            rows, roles = self.grid()
            named = ", ".join(f"{number}: {_shown(tile)}" for number, tile in roles.items())
            lines.append(f"level = sf.from_grid({rows}, tile_size={self.tile_size}, roles={{{named}}})")
            lines.append(f"world = sf.World(level, gravity=900, edges={self.edges})")
        for verb, *arguments in self.actions:
            lines.append(CALLS[verb].format(*map(_shown, arguments)))
        return "\n".join(lines)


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

    def key(self, target):
        """What a contact's target is called in the story."""
        if target is None:
            return "edge"
        return self.names.get(target) or (target.column, target.row)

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
        return None

    def _name(self, name, target):
        self.named[name] = target
        self.names[target] = name


def shrink(story, fails):
    """A smaller story for which `fails` is still true."""

    def with_actions(actions):
        made = {None} | {action[1] for action in actions if action[0] in MAKERS}
        kept = [action for action in actions if action[1] in made]
        return replace(story, actions=kept)

    before = None
    while story != before:
        before = story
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


def _simplifications(story):
    # Start each body where it is just before the last action, and leave out how it got there.
    stage = Stage(story)
    for action in story.actions[:-1]:
        stage.perform(*action)
    direct = [
        (*action[:2], *stage.named[action[1]].rect, action[-1]) if action[0] == "add" else action
        for action in story.actions[:-1]
        if action[0] not in ("move", "step", "teleport", "resize")
    ]
    if len(direct) < len(story.actions) - 1:
        yield replace(story, actions=direct + story.actions[-1:])
    if story.edges != ("open", "open"):
        yield replace(story, edges=("open", "open"))
    for number, action in enumerate(story.actions):
        for option in [name for name in action[-1] if name != "up"] if action[0] == "add" else ():
            plainer = (*action[:-1], {name: value for name, value in action[-1].items() if name != option})
            yield replace(story, actions=[*story.actions[:number], plainer, *story.actions[number + 1 :]])
