"""A small metroidvania: six Tiled rooms as one level, and two powers that open the way out of them."""

from pathlib import Path

import surefoot as sf
from surefoot import abilities, view
from surefoot.demos import cavern_art
from surefoot.demos.sparks import Point, Sparks

ROOMS = Path(__file__).with_name("cavern_rooms") / "cavern.world"
TRIGGERS = ("power", "lever", "rope", "lantern", "daylight")
ROLES: dict[str | int, str | sf.Tile] = {  # by the class of a tile or an object in Tiled
    **{name: sf.Tile(solid=False, tag=name) for name in TRIGGERS},
    "seesaw": sf.Tile(one_way=True, tag="seesaw"),
    "wind": sf.Tile(solid=False, tag="wind", gravity_scale=-1.2, drag=7),
    "water": "water",
    "crate": "crate",
    "saw": "moving_hazard",
    "gate": "door",
    "hound": "enemy",
    "waypoint": "empty",
}
STEEPEST, TIP_SPEED = 22, 2  # of the seesaw: degrees, and degrees a tick
LEAN, CRATE_WEIGHT = 40, 3  # it leans right as if the hero stood that many px out; the hero weighs 1
STOMP_HEIGHT, DAZE, PAUSE = 40, 1.5, 0.3  # px, s for the hound, and s for the hero after a fall
HOUND_SPEED, SLIDE_SPEED = 85, 70  # px/s
WALL_JUMP_TIME = 0.27  # s: enough to cross a shaft, whichever arrow is held
ROPE_GRIP, ROPE_SLIP = 108, 2  # a hero who takes hold higher slips down to that many px, by px a tick


def middle(rect: cavern_art.Rect) -> Point:
    return rect[0] + rect[2] / 2, rect[1] + rect[3] / 2


class Cavern(view.Scene):
    title = "Cavern"
    hint = "Arrows: run and climb    Space: jump    Find the way out"
    colors = cavern_art.COLORS
    view_height = 272  # px: a room
    focus: sf.Body

    def __init__(self) -> None:
        self.level = level = sf.load(ROOMS, roles=ROLES)
        self.world = world = sf.World(level, edges="solid")
        self.sparks = Sparks(world)
        self.coins = self.falls = 0
        self.all_coins = sum(it.tag == "coin" for it in world.query(*level.rect))

        self.checkpoint = level.find("spawn")[0].feet
        self.focus = world.spawn(self.checkpoint, 12, 14)
        self.hero = sf.Platformer(self.focus, wall_jump_time=WALL_JUMP_TIME)
        self.dash = abilities.Dash(self.hero)
        self.dash.enabled = False  # until it is found
        abilities.Swim(self.hero)
        self.swing = abilities.Swing(self.hero)
        self.last_swing = (0, self.swing.anchor, self.focus.center)  # for drawing a rope that is let go

        self.crate = next(body for body in world.bodies if body.tag == "crate")
        self.seesaw = self.shape_named("seesaw")
        x, y, width, _ = self.seesaw.rect
        self.pivot, self.tilt = (x + width / 2, y), STEEPEST
        self.seesaw.turn(self.tilt, self.pivot)

        self.kennel = level.find("hound")[0].feet
        hound = world.spawn(self.kennel, 14, 12, tag="enemy")
        self.hound = sf.Chaser(hound, target=self.focus, run_speed=HOUND_SPEED)

        # Each waypoint is for the hero to pass, or if it is named so, for the crate.
        self.way = tuple(
            (it.rect, self.crate if it.name == "pushed" else self.focus) for it in level.find("waypoint")
        )
        self.passed = self.passed_by_checkpoint = 0
        self.room = level.rooms[0]
        self.reset_room()

    def shape_named(self, name: str) -> sf.Shape:
        (thing,) = self.level.find(name)
        return next(shape for shape in self.world.shapes if shape.source is thing)

    @property
    def goals(self) -> list[Point]:
        """For `sf.check_game`, which heads for the nearest, and takes a shorter list for progress.

        So it is the next waypoint, or the crate that must be pushed there, once for each that is left.
        """
        if self.passed == len(self.way):
            return []
        rect, body = self.way[self.passed]
        return [middle(rect) if body is self.focus else body.center] * (len(self.way) - self.passed)

    @property
    def search_key(self) -> int:
        """The search sees the powers and the gates for itself: they are terrain that is removed."""
        return self.passed

    def tick(self, held: view.Input) -> None:
        self.hero.control(held.x, held.y, held.jump)
        self.dash.control(held.action)
        if self.room.name == "quarry":
            self.tip_seesaw()
        for contact in self.world.step():
            if contact.body is not self.focus or contact.kind != "enter":
                continue
            if contact.tag == "enemy" and contact.from_above and contact.velocity[1] > 0:
                self.stomp()
            elif contact.tag == "hazard":
                self.fall()
                break
            elif isinstance(contact.target, sf.Shape):
                self.use(contact.target)
            elif contact.tag == "coin" and contact.target:
                self.coins += 1
                self.take(contact.target, "#fff3b0")
        if self.focus.inside("enemy") and self.hound.state != "stunned":
            self.fall()
        if self.swing.active:
            self.swing.length = min(self.swing.length + ROPE_SLIP, max(self.swing.length, ROPE_GRIP))
            self.last_swing = self.world.tick, self.swing.anchor, self.focus.center
        self.keep_track()

    def tip_seesaw(self) -> None:
        """It turns towards the heavier side. The shape carries whatever stands on it."""
        lean: float = LEAN
        for body, weight in ((self.focus, 1), (self.crate, CRATE_WEIGHT)):
            if body.floor is self.seesaw:
                lean += weight * (body.center[0] - self.pivot[0])
        turn = TIP_SPEED if lean > 0 else -TIP_SPEED
        if abs(self.tilt + turn) <= STEEPEST:
            self.seesaw.turn(turn, self.pivot)
            self.tilt += turn

    def use(self, shape: sf.Shape) -> None:
        thing, (x, y, width, _) = shape.source, shape.rect
        if thing is None:
            return
        if shape.tag == "lantern":
            self.checkpoint, self.passed_by_checkpoint = thing.feet, self.passed
        elif shape.tag == "rope" and not self.swing.active:
            self.swing.attach((x + width / 2, y))
        elif thing.name == "dash":
            self.dash.enabled = True
            self.take(shape, cavern_art.DASH, 36)
        elif thing.name == "wall jump":
            self.hero.wall_jump, self.hero.wall_slide_speed = True, SLIDE_SPEED
            self.take(shape, cavern_art.CLAWS, 36)
        elif shape.tag == "lever":
            gates = [gate for linked in thing.links.values() for gate in linked]
            for other in self.world.shapes:
                if other is shape or other.source in gates:
                    self.take(other, "#3ddc84", 24)
        elif shape.tag == "daylight":
            self.outcome = "won"

    def take(self, target: sf.Body | sf.Cell | sf.Shape, color: str, radius: float = 12) -> None:
        self.sparks.burst(middle(target.rect), color, radius)
        self.world.remove(target)
        self.show_status()

    def stomp(self) -> None:
        self.hero.launch(STOMP_HEIGHT)
        self.hound.knock(0, 0, stun=DAZE)
        self.sparks.burst(self.focus.feet, "#ffe066", 18)

    def fall(self) -> None:
        """Back to the last lantern, with all that has been found."""
        self.falls, self.passed = self.falls + 1, self.passed_by_checkpoint
        self.sparks.burst(self.focus.center, "#ff5a36", 28)
        self.focus.teleport(feet=self.checkpoint)
        self.hero.knock(0, 0, stun=PAUSE)  # or a key that is still held would run it into danger again
        self.reset_room()

    def keep_track(self) -> None:
        room = self.level.room_at(self.focus.center)
        if room and room is not self.room:
            self.room = room
            self.reset_room()
        if self.passed < len(self.way):
            (left, top, width, height), body = self.way[self.passed]
            x, y = body.center
            if left < x < left + width and top < y < top + height:
                self.passed += 1

    def reset_room(self) -> None:
        """A stray crate comes back, so the puzzle cannot be spoiled. The hound wakes only in its own room."""
        if self.crate.floor is not self.seesaw or self.tilt > 0:
            self.crate.teleport(feet=self.crate.data.feet)
        self.world.resume(self.hound.body)
        self.hound.body.teleport(feet=self.kennel)
        if self.room is not self.level.room_at(self.hound.body.center):
            self.world.suspend(self.hound.body)
        self.show_status()

    def show_status(self) -> None:
        parts = [self.room.name.title(), f"Coins {self.coins}/{self.all_coins}", f"Falls {self.falls}"]
        powers = {"X: dash": self.dash.enabled, "Space at a wall: wall jump": self.hero.wall_jump}
        self.status = "    ".join(parts + [keys for keys, is_found in powers.items() if is_found])

    def draw(self, pen: view.Pen) -> None:
        cavern_art.draw(self, pen)
