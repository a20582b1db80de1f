"""The stock rules: coins, hazards, keys and doors, enemies to stomp, and a goal."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, Final

from mypy_extensions import mypyc_attr

from surefoot.api.body import MAX_FALL, Body
from surefoot.api.contact import Contact
from surefoot.api.shape import Shape
from surefoot.api.world import GRAVITY, World
from surefoot.core.geometry.targets import Cell
from surefoot.game.stock.goals import COINS, Bounds, goal_bounds
from surefoot.game.stock.hero import OwnHero, make_hero
from surefoot.game.stock.settings import ENEMY_SIZE, HERO_SIZE, Settings, scale_of
from surefoot.game.stock.spawn import safe_spawn
from surefoot.game.stock.stages import next_spawns
from surefoot.game.stock.tagged import count_tagged, identity, sample_tagged
from surefoot.model.constants import Point, Rect
from surefoot.model.extensible import Extensible
from surefoot.model.input import Input
from surefoot.model.level import Level
from surefoot.model.rects import centre
from surefoot.model.roles import STEP_HEIGHT
from surefoot.movers._axes import clamp
from surefoot.movers.patrol import SPEED as PATROL_SPEED
from surefoot.movers.patrol import Patrol
from surefoot.movers.platformer import Platformer

SAFE_TICKS: Final = 60  # after a respawn, so that an enemy standing on the spawn cannot kill again at once
STOMP_BOUNCE: Final = 0.6  # of the jump's height


@mypyc_attr(allow_interpreted_subclasses=True)
class Saved(Extensible):
    """A game at one tick."""

    def __init__(self, game: Game) -> None:
        self.world = game.world.snapshot()
        self.coins, self.keys, self.deaths, self.haul = game.coins, game.keys, game.deaths, game.haul
        self.safe_ticks, self.won, self.spawn = game.safe_ticks, game.won, game.spawn


@mypyc_attr(allow_interpreted_subclasses=True)
class Game(Extensible):
    """A level being played. The same inputs always give the same game.

    The level's sides are walls, its top is open, and to fall out of the bottom is to die.
    Death costs only the way back: the hero returns to the spawn, and all that was taken or pushed stays so.

    on_probe: as for `safe_spawn`.
    """

    def __init__(
        self,
        level: Level,
        settings: Settings | None = None,
        own_hero: OwnHero | None = None,
        on_probe: Callable[[], None] | None = None,
    ) -> None:
        self.level = level
        self.settings = settings = settings or Settings()
        self.has_own_hero = own_hero is not None
        scale = scale_of(level)
        size = settings.size or (HERO_SIZE[0] * scale, HERO_SIZE[1] * scale)
        gravity = GRAVITY * scale if settings.gravity is None else settings.gravity
        self.world = World(level, gravity=gravity, edges=("solid", "open"))
        for body in self.world.bodies:
            if body.tag == "crate":  # the hero's scale is not always the tiles'
                body.max_fall, body.step_height = MAX_FALL * scale, STEP_HEIGHT * scale
        self.spawn: Point = settings.spawn or level.spawn or safe_spawn(level, self.world, size, on_probe)
        paces = (("run_speed", settings.run_speed), ("jump_height", settings.jump_height))
        changes = (*settings.hero, *[pair for pair in paces if pair[1] is not None])
        body = self._add(self.spawn, size, "hero", scale)
        self.hero: Platformer = make_hero(body, changes, settings.abilities, scale, own_hero)
        if settings.enemies:
            self._add_enemies(scale)
        goal = settings.goal
        self.has_goal: bool = goal is not None or count_tagged(level, "goal") > 0
        self.goal_bounds: Bounds | None = None if goal is None or goal == COINS else goal_bounds(goal, level)
        coins_win = goal == COINS or not self.has_goal
        self._coins_to_win = count_tagged(level, "coin") if coins_win else 0
        if goal == COINS and not self._coins_to_win:
            raise ValueError("the goal is to take every coin, and the level has none; give another goal")
        self._has_own_goal = goal is not None
        self._goal_rects: tuple[Rect, ...] | None = None
        self._next_spawns = next_spawns(level)
        self._has_respawned = False  # in this tick; the rest of its contacts are then out of date
        self.coins = 0
        self.haul = 0  # stands for which coins those are, where all are needed
        self.keys = 0
        self.deaths = 0
        self.safe_ticks = 0  # for which enemies are still harmless
        self.won = False
        self.taken: list[Any] = []  # what the last tick removed

    def tick(self, held: Input) -> list[Contact]:
        """Play one tick, and return its contacts. Once the game is won, the rules no longer apply."""
        if self.taken:
            self.taken = []
        self.hero.control(held.x, held.y, held.jump)
        for ability in self.hero._attached_abilities:
            ability.control(bool(held.action))
        contacts = self.world.step()
        if self.safe_ticks:
            self.safe_ticks -= 1
        hero = self.hero.body
        self._has_respawned = False
        for contact in contacts:
            if contact.body is not hero:
                if contact.kind in ("out", "squish") and _is_lost(contact):
                    self.world.remove(contact.body)
            elif contact.kind != "exit" and not self._has_respawned and not self.won:
                self._meet(contact)
        if self.safe_ticks == SAFE_TICKS - 1 and not self.won and self._is_back_in_a_hazard():
            self._die()
        if self._has_own_goal and self._is_at_goal():
            self.won = True
        return contacts

    @property
    def focus(self) -> Body:
        return self.hero.body

    @property
    def outcome(self) -> str:
        return "won" if self.won else "playing"

    def is_complete(self) -> bool:
        """Whether it is won, or has no goal and has given up all its coins."""
        return self.won or 0 < self._coins_to_win <= self.coins

    def search_key(self) -> Hashable:
        return self.keys, self.spawn, self.haul

    def goal_points(self) -> list[Point]:
        """Some of the places to head for."""
        bounds = self.goal_bounds
        if bounds is not None:
            x, y = self.hero.body.center
            return [(clamp(x, bounds[0], bounds[2]), clamp(y, bounds[1], bounds[3]))]
        if self._goal_rects is None:
            self._goal_rects = tuple(sample_tagged(self.level, "coin" if self._coins_to_win else "goal"))
        return [centre(rect) for rect in self._goal_rects if not self._coins_to_win or self._has_coin(rect)]

    def _has_coin(self, rect: Rect) -> bool:
        return any(thing.tag == "coin" for thing in self.world.query(*rect))

    def snapshot(self) -> Saved:
        return Saved(self)

    def restore(self, saved: Saved) -> None:
        self.world.restore(saved.world)
        self.coins, self.keys, self.deaths, self.haul = saved.coins, saved.keys, saved.deaths, saved.haul
        self.safe_ticks, self.won, self.spawn = saved.safe_ticks, saved.won, saved.spawn

    def _add(self, feet: Point, size: Point, tag: str, scale: float) -> Body:
        max_fall, step_height = MAX_FALL * scale, STEP_HEIGHT * scale
        return self.world.spawn(feet, size[0], size[1], tag=tag, max_fall=max_fall, step_height=step_height)

    def _add_enemies(self, scale: float) -> None:
        size = ENEMY_SIZE[0] * scale, ENEMY_SIZE[1] * scale
        for thing in self.level.objects:
            if thing.role == "enemy":
                body = self._add(thing.feet, size, "enemy", scale)
                body.data, body.senses = thing, 0
                Patrol(body, speed=PATROL_SPEED * scale)

    def _meet(self, contact: Contact) -> None:
        tag = contact.tag
        if contact.kind == "out" and self._is_at_goal():  # it fell too fast to be seen at the bottom
            self.won = True
        elif contact.kind == "out" or tag == "hazard" or _crushes_hero(contact):
            self._die()
        elif tag == "coin":
            self._take_coin(contact.target)
        elif tag == "goal":
            self._reach_goal(contact.target)
        elif tag == "door":
            self._unlock(contact)
        elif tag == "key":
            self.keys += self._take(contact.target)
            for touch in self.hero.body.touching():  # a door that is already touched makes no new contact
                if touch.tag == "door":
                    self._unlock(touch)
        elif tag == "enemy":
            if contact.from_above and self._take(contact.target):
                self.hero.launch(self.hero.jump_height * STOMP_BOUNCE)
            elif not contact.from_above and not self.safe_ticks:
                self._die()

    def _reach_goal(self, goal: Any) -> None:
        spawn = self._next_spawns.get(identity(goal)) if self._next_spawns else None
        if spawn is not None:
            self.spawn = spawn
            self._respawn()
        elif not self._has_own_goal:
            self.won = True

    def _take_coin(self, coin: Any) -> None:
        if self._take(coin):
            self.coins += 1
            if self._coins_to_win:
                self.haul += hash(coin.id if isinstance(coin, Body) else coin.rect)
                self.won = self._has_own_goal and self.coins >= self._coins_to_win

    def _is_at_goal(self) -> bool:
        bounds = self.goal_bounds
        if bounds is None:
            return False
        x, y, width, height = self.hero.body.rect
        return x < bounds[2] and bounds[0] < x + width and y < bounds[3] and bounds[1] < y + height

    def _is_back_in_a_hazard(self) -> bool:
        """In the tick after a respawn. The world has not seen it leave, and so reports no `enter`."""
        body = self.hero.body
        at_spawn = self.spawn[0] - body.width / 2.0, self.spawn[1] - body.height, body.width, body.height
        return body.inside("hazard") and not any(it.tag == "hazard" for it in self.world.query(*at_spawn))

    def _die(self) -> None:
        self.deaths += 1
        self._respawn()

    def _respawn(self) -> None:
        self.safe_ticks, self._has_respawned = SAFE_TICKS, True
        self.hero.body.teleport(feet=self.spawn)

    def _take(self, target: Body | Shape | Cell | None) -> bool:
        """Remove a thing. False if it has already gone."""
        if target is None:
            return False
        if isinstance(target, Cell):
            revision = self.world._revision
            self.world.remove(target)
            was_there = self.world._revision != revision
        else:
            was_there = target.alive
            self.world.remove(target)
        if was_there:
            self.taken.append(target)
        return was_there

    def _unlock(self, contact: Contact) -> None:
        """Door cells in a line along the face that was touched are one door."""
        door = contact.target
        if not self.keys or not self._take(door):
            return
        self.keys -= 1
        if isinstance(door, Cell):
            x, y, width, height = door.rect
            dx, dy = (width, 0.0) if abs(contact.normal[1]) > abs(contact.normal[0]) else (0.0, height)
            for way in (-1, 1):
                steps = way
                while self._open_cells(x + steps * dx, y + steps * dy, width, height):
                    steps += way

    def _open_cells(self, x: float, y: float, width: float, height: float) -> bool:
        opened = False
        for target in self.world.query(x, y, width, height):
            if isinstance(target, Cell) and target.tag == "door":
                opened |= self._take(target)
        return opened


def _crushes_hero(contact: Contact) -> bool:
    """A crate only leans on the hero, who could otherwise be crushed at the spawn for ever."""
    if contact.kind != "squish":
        return False
    target = contact.target
    return not (isinstance(target, Body) and target.tag == "crate")  # a user's tile may have the tag too


def _is_lost(contact: Contact) -> bool:
    """A crate is not crushed: the lift waits until it is pushed away."""
    tag = contact.body.tag
    return tag == "enemy" or (tag == "crate" and contact.kind == "out")


def start_game(
    level: Level,
    settings: Settings,
    own_hero: OwnHero | None = None,
    on_probe: Callable[[], None] | None = None,
) -> Game:
    """A game whose hero can move. If the level's own spawn is walled in, it starts at a `safe_spawn`."""
    game = Game(level, settings, own_hero, on_probe)
    if game.hero.body.embedded and settings.spawn is None:
        spawn = safe_spawn(level, World(level), game.hero.body.rect[2:], on_probe)
        game = Game(level, replace(settings, spawn=spawn), own_hero)
    body = game.hero.body
    if body.embedded:
        raise ValueError(
            f"{level._path or 'the level'}: there is no room for a hero of {body.width:g}x{body.height:g} px at "
            f"{game.spawn[0]:g},{game.spawn[1]:g}; give another spawn (--spawn X,Y) or a smaller size (--size)"
        )
    return game
