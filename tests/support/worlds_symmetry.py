"""Play a story beside its mirror image, flip, transposition or shift, and require the same of both."""

import random
from collections import Counter
from dataclasses import dataclass, replace

from support.oracle import box_of
from support.oracle_queries import BrokenPromise, require
from support.oracle_scene import Scene
from support.oracle_stories import explain
from support.worlds import Stage
from support.worlds_random import Author

import surefoot as sf

PLACINGS = ("add", "shape", "set", "ignore", "teleport", "set_tile", "remove", "resize")
PLACINGS += ("attach", "detach", "crate", "suspend", "resume", "put_back", "remove_cell", "put_cell_back")
MOTIONS = ("move", "step", "push", "shift", "turn")


@dataclass(frozen=True)
class Symmetry:
    """Applied in this order: mirror x, flip y, shift, swap the axes."""

    mirror: bool = False
    flip: bool = False
    shift: tuple = (0, 0)  # cells; with no level, px
    swap: bool = False
    bystander: bool = False  # add a solid that is on no layer, so that no short cut for simple worlds applies


class Image:
    """A story's parts as a symmetry shows them."""

    def __init__(self, story, symmetry):
        self.original, self.symmetry = story, symmetry
        self.signs = (-1 if symmetry.mirror else 1, -1 if symmetry.flip else 1)
        self.counts = (story.columns, story.rows)
        if story.cells is None:
            self.cells_on, self.px_on = (0, 0), symmetry.shift
        else:
            shifts = zip(symmetry.shift, story.edges, strict=True)
            self.cells_on = [0 if edge == "solid" else shift for shift, edge in shifts]
            self.px_on = [cells * size for cells, size in zip(self.cells_on, story.tile_size, strict=True)]
        columns, rows = self.pair(
            *(self.counts[a] + (self.cells_on[a] if story.edges[a] == "open" else 0) for a in (0, 1))
        )
        self.story = replace(
            story,
            tile_size=self.pair(*story.tile_size),
            columns=columns,
            rows=rows,
            edges=self.pair(*story.edges),
            cells=story.cells and {self.cell(*place): self.tile(tile) for place, tile in story.cells.items()},
        )

    def pair(self, x, y):
        return (y, x) if self.symmetry.swap else (x, y)

    def vector(self, x, y):
        return self.pair(x * self.signs[0], y * self.signs[1])

    def point(self, *point):
        size = self.original.size
        return self.pair(
            *((point[a] if self.signs[a] > 0 else size[a] - point[a]) + self.px_on[a] for a in (0, 1))
        )

    def rect(self, x, y, width, height):
        corner = self.point(x + (width if self.signs[0] < 0 else 0), y + (height if self.signs[1] < 0 else 0))
        return *corner, *self.pair(width, height)

    def original_rect(self, x, y, width, height):
        """Undoes `rect`."""
        corner, size = self.pair(x, y), self.pair(width, height)
        near = [corner[a] - self.px_on[a] for a in (0, 1)]
        return *(
            near[a] if self.signs[a] > 0 else self.original.size[a] - near[a] - size[a] for a in (0, 1)
        ), *size

    def cell(self, *place):
        numbers = []
        for axis, number in enumerate(place):
            number = (number if self.signs[axis] > 0 else self.counts[axis] - 1 - number) + self.cells_on[
                axis
            ]
            numbers.append(number % self.counts[axis] if self.original.edges[axis] == "wrap" else number)
        return self.pair(*numbers)

    def tile(self, tile):
        if tile is None:
            return None
        halves = [self.vector(x - 0.5, y - 0.5) for x, y in tile.shape or ()]
        shape = [(x + 0.5, y + 0.5) for x, y in halves] or None
        return replace(tile, shape=shape, one_way=self.setting(tile.one_way), flow=self.vector(*tile.flow))

    def setting(self, value):
        return self.vector(*value) if isinstance(value, tuple) else value

    def action(self, stage, verb, name, *arguments):
        match verb, arguments:
            case "add", (*rect, options):
                arguments = *self.rect(*rect), {key: self.setting(value) for key, value in options.items()}
            case "shape", (points, tile, closed):
                arguments = [self.point(*point) for point in points], self.tile(tile), closed
            case (("move" | "speed" | "push" | "shift"), (x, y, *rest)):
                arguments = *self.vector(x, y), *rest
            case "turn", (degrees, *pivot):
                sense = self.signs[0] * self.signs[1] * (-1 if self.symmetry.swap else 1)
                arguments = degrees * sense, *self.point(*pivot)
            case "cue", action:
                arguments = self.action(stage, *action)
            case (("remove_cell" | "put_cell_back"), place):
                arguments = self.cell(*place)
            case "set", (attribute, value):
                arguments = attribute, self.setting(value)
            case "teleport", place:
                arguments = self.rect(*place, *stage.named[name].rect[2:])[:2]
            case "resize", size:
                arguments = self.pair(*size)
            case "set_tile", (column, row, tile):
                arguments = *self.cell(column, row), self.tile(tile)
            case "query", (*rect, mask):
                arguments = *self.rect(*rect), mask
            case "boxcast", (*rect, dx, dy, mask):
                arguments = *self.rect(*rect), *self.vector(dx, dy), mask
            case "raycast", (x, y, end_x, end_y, mask):
                arguments = *self.point(x, y), *self.point(end_x, end_y), mask
        return verb, name, *arguments


class Twins:
    def __init__(self, story, symmetry):
        self.image = Image(story, symmetry)
        self.stage, self.twin = Stage(story), Stage(self.image.story)
        self.scene = Scene(self.image.story)
        self.moves = 0
        self.top_down = set()  # bodies that are or have been
        self.parents = set()  # likewise
        if symmetry.bystander:
            self.twin.world.add(1, 1, 1, 1, solid=True, layer=0, mask=0, senses=0, up=None)

    def perform(self, action):
        """False once a tie has had to be broken, after which the two may differ."""
        try:
            return self.compare(action)
        except BrokenPromise:
            if action[0] in MOTIONS and self.is_diagonal_push(action):
                return False
            raise

    def compare(self, action):
        verb, name = action[:2]
        if verb == "resize" and self.stage.named[name].up is None:
            return True  # the feet of a top-down body are at its bottom, which a flip does not keep
        if verb == "attach":
            self.parents.add(self.stage.named[action[2]])
        twin_action = self.image.action(self.stage, *action)
        may_eject = verb in PLACINGS or any(body.embedded for body in self.stage.world.bodies)
        may_cut_corners = self.may_cut_corners(action)
        result, twin_result = self.stage.perform(*action), self.twin.perform(*twin_action)
        for body in self.stage.world.bodies:
            twin = self.twin.named[self.stage.key(body)]
            if body.up is None:
                self.top_down.update((body, twin))
            expected = self.image.rect(*body.rect)
            if self.scene.offset(box_of(*expected), box_of(*twin.rect)) != (0, 0):
                require(
                    may_eject,
                    "the same path",
                    self.stage.key(body),
                    expected,
                    twin.rect,
                )
                return False
            if verb in MOTIONS:
                self.compare_state(body, twin)
        self.moves += verb in MOTIONS
        for shape in self.stage.world.shapes if verb in ("shift", "turn", "step") else ():
            points = tuple(self.image.point(*point) for point in shape.points)
            require(points == self.twin.named[self.stage.key(shape)].points, "the same shapes", shape)
        if verb in ("move", "step"):
            mine, theirs = self.told(self.stage, result, self.image), self.told(self.twin, twin_result)
            if mine != theirs and may_cut_corners:
                return False
            require(mine == theirs, "the same contacts", mine - theirs, theirs - mine)
        elif verb in ("raycast", "boxcast"):
            distances = [hit and hit.distance for hit in (result, twin_result)]
            require(distances[0] == distances[1], "the same casts", distances)
        elif verb == "push":
            require(self.image.vector(*result) == twin_result, "the same answers", result, twin_result)
        elif verb in ("resize", "drop", "shift", "turn"):
            require(result == twin_result, "the same answers", result, twin_result)
        return True

    def may_cut_corners(self, action):
        """Outside the level a move of over 16 legs goes straight, and a shift makes the level larger."""
        if action[0] not in ("move", "step") or not any(self.image.cells_on):
            return False
        speeds = [(body.vx / 60, body.vy / 60) for body in self.stage.world.bodies]
        moves = [action[2:4]] if action[0] == "move" else speeds
        return any(min(abs(dx), abs(dy)) > 7 * min(self.scene.tile_size) for dx, dy in moves)

    def is_diagonal_push(self, action):
        """At exactly 45 degrees a top-down solid has no first axis to push along, and takes x."""
        pushers = self.stage.world.bodies if action[0] == "step" else [self.stage.named[action[1]]]
        return self.image.symmetry.swap and any(
            isinstance(body, sf.Body) and (body.solid or body in self.parents) and body.up is None
            for body in pushers
        )

    def compare_state(self, body, twin):
        name = self.stage.key(body)
        speeds = self.image.vector(body.vx, body.vy), (twin.vx, twin.vy)
        require(speeds[0] == speeds[1], "the same speed", name, speeds)
        for flag in ("on_floor", "on_wall", "on_ceiling", "embedded"):
            require(getattr(body, flag) == getattr(twin, flag), "the same flags", name, flag)

    def told(self, stage, contacts, image=None):
        """The contacts, in no order. Which of two equal cells is named in a hit may differ."""
        told = Counter()
        for contact in contacts:
            target = stage.key(contact.target)
            if contact.kind in ("enter", "exit") and stage.place(contact.target) != target:
                told[contact.kind, stage.key(contact.body), "zone"] += 1
            elif contact.kind in ("enter", "exit"):
                target = image.cell(*target) if image and isinstance(target, tuple) else target
                told[contact.kind, stage.key(contact.body), target] += 1
            elif contact.kind == "hit" and contact.body in self.top_down and self.image.symmetry.swap:
                continue  # to a top-down body, a slope of 45 degrees is on its left or right, never its top
            elif contact.kind == "hit" and isinstance(target, str):
                told[contact.kind, stage.key(contact.body), target] += 1
            elif contact.kind != "out":
                told[contact.kind, stage.key(contact.body)] = 1
        return told


def play_twins(seed, length, symmetry, author_class=Author):
    """Returns how many moves and ticks were compared."""
    author = author_class(random.Random(seed), mirrorable=True)
    story, twins = author.story, Twins(author.story, symmetry)

    def find_fault(smaller):
        again = Twins(smaller, symmetry)
        try:
            all(again.perform(action) for action in smaller.actions)
        except Exception as fault:
            return fault
        return None

    try:
        for action in author.actions(twins.stage, length):
            story.actions.append(action)
            if not twins.perform(action):
                break
    except Exception as fault:
        raise AssertionError(
            f"story {seed!r} under {symmetry}: {explain(story, fault, find_fault)}"
        ) from fault
    return twins.moves


def random_symmetry(rng):
    shift = rng.choice(((0, 0), (rng.randrange(40), rng.randrange(40))))
    return Symmetry(rng.random() < 0.5, rng.random() < 0.5, shift, rng.random() < 0.5, rng.random() < 0.5)
