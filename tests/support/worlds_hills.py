"""Random walkable hills, and a walker that must keep to them exactly."""

import math
import random
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from support.oracle import UNIT, box_of, units
from support.oracle_queries import require
from support.worlds import Stage, Story
from support.worlds_random import TILE_SIZES, snapped
from support.worlds_symmetry import Image, random_symmetry

import surefoot as sf


def tiled_hills(rng, steepest, one_way, lip):
    story = Story(rng.choice(TILE_SIZES), columns=14, rows=12, cells={})
    width, height = story.tile_size
    grain = rng.choice((1, 0.5, 0.25, 1 / 1024))
    ground, there = [], 6  # heights are in rows
    for column in range(story.columns):
        here = there + int(rng.choice((0, rng.uniform(-lip, lip))) / height / grain) * grain
        here = here if 1 < here < 11 else there
        there = here + int(rng.uniform(-1.4, 1.4) / grain) * grain
        row = math.floor(here) if there >= here else math.ceil(here) - 1
        there = min(max(there, row), row + 1)
        if abs(there - here) * height > steepest * width or not 1 < there < 11:
            there, row = here, math.floor(here)
        ground += [(column * width, here * height), ((column + 1) * width, there * height)]
        shape = list(dict.fromkeys([(0, here - row), (1, there - row), (1, 1), (0, 1)]))
        story.cells[column, row] = sf.Tile(shape=shape, one_way=one_way)
        if not one_way:
            story.cells |= {(column, below): sf.Tile() for below in range(row + 1, story.rows)}
    return story, ground


def free_hills(rng, steepest, one_way, lip):
    grain = rng.choice((1, 1 / UNIT))
    ground = [(0, 100)]
    while ground[-1][0] < 220:
        run = max(1, snapped(rng.uniform(0, rng.choice((4, 40))), grain))
        slope = rng.choice((0, steepest, -steepest, *(rng.uniform(-steepest, steepest) for _ in range(4))))
        ground.append((ground[-1][0] + run, ground[-1][1] + int(run * slope / grain) * grain))
        if lip and rng.random() < 0.3:
            rise = rng.choice((lip, -lip, snapped(rng.uniform(0.6, lip), grain) * rng.choice((1, -1))))
            ground.append((ground[-1][0], ground[-1][1] + rise))
    bottom = max(y for _, y in ground) + 8
    story, closed = Story(), rng.random() < 0.5
    parts = rng.choice(([ground], [[a, b] for a, b in pairwise(ground) if a[0] < b[0] or not closed]))
    for number, part in enumerate(parts):
        points = [*part, (part[-1][0], bottom), (part[0][0], bottom)] if closed else part
        story.actions.append(("shape", f"s{number}", points, sf.Tile(one_way=one_way), closed))
    return story, ground


def resting_level(ground, left, right):
    """The whole unit at which the feet of a box rest: on the highest ground under it."""
    heights = []
    for (x0, y0), (x1, y1) in pairwise(ground):
        if x0 < right and x1 > left and x0 < x1:
            heights += [y0 + Fraction((x - x0) * (y1 - y0), x1 - x0) for x in (max(x0, left), min(x1, right))]
    return math.floor(min(heights))


def walk_hills(seed, length):
    """Walk to and fro, with the whole turned any way up. Returns the number of moves."""
    rng = random.Random(seed)
    max_slope = rng.choice((50, 50, 45, 30, 70, 85))
    steepest = 1 if max_slope == 45 else math.tan(math.radians(max_slope))
    one_way, step_height = rng.choice((False, False, sf.UP)), rng.choice((0, 4))
    lip = 0 if one_way else rng.choice((0, step_height, step_height))
    upright, ground = rng.choice((tiled_hills, free_hills))(rng, steepest, one_way, lip)
    span, ground = ground[-1][0], [(units(x), units(y)) for x, y in ground]
    grain = rng.choice((4, 1, 1 / UNIT))
    width, height = (max(1 / UNIT, snapped(rng.uniform(0, rng.choice((2, 16, 40))), grain)) for _ in range(2))
    x = snapped(rng.uniform(2, span - width - 2), grain)

    def resting():
        return x, resting_level(ground, units(x), units(x + width)) / UNIT - height, width, height

    options = {"up": sf.UP, "max_slope": max_slope, "step_height": step_height}
    upright.actions.append(("add", "b", *resting(), options | {"solid": rng.random() < 0.15}))
    image = Image(upright, random_symmetry(rng))
    story = replace(image.story, actions=[image.action(None, *action) for action in upright.actions])
    stage = Stage(story)
    for action in story.actions:
        stage.perform(*action)
    body = stage.named["b"]

    def perform(*action):
        story.actions.append(action)
        return stage.perform(*action)

    dx = ticks = 0
    for _ in range(length):
        if not (ticks and 0 <= x + dx <= span - width):
            reach = rng.choice((3 / UNIT, 2, 8, span))
            dx = rng.uniform(max(-reach, -x), min(reach, span - width - x))
            dx = snapped(dx, rng.choice((grain, 0.25)) if reach > 1 else 1 / UNIT)
            dx = dx if 0 <= x + dx <= span - width else 0
            ticks, fall = rng.choice((0, 0, 0, 0, 1, 1, 20)), rng.choice((0, 0.125, 5, 40))
            perform("speed", "b", *image.vector(dx * 60, 0))
        if ticks:
            ticks -= 1
            perform("step", None)
            hits = ()
        else:
            hits = perform("move", "b", *image.vector(dx, fall), True, True)
        x += dx
        try:
            expected = image.rect(*resting())
            require(box_of(*body.rect) == box_of(*expected), "keeps to the ground", body.rect, expected)
            require(body.on_floor and (lip or not body.on_wall), "is on the floor, and against no wall")
            if 1 < x < span - width - 1:
                require(not (body.ledge_ahead(1) or body.ledge_ahead(-1)), "a walkable slope is no ledge")
            require(fall or not hits, "a slope that it walks is no hit", hits)
        except AssertionError as fault:
            raise AssertionError(
                f"hills {seed!r}: {fault!r}, at the end of:\n\n{story.script()}\n"
            ) from fault
    return length
