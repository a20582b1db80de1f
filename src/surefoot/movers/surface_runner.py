"""A runner that keeps its speed along hills, walls, ceilings and loops."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import mypyc_attr

from surefoot.api.body import Body
from surefoot.api.lengths import tile_scale
from surefoot.core.collision.overlap import zone_of
from surefoot.core.rollback.mover_state import declare_state
from surefoot.core.stepping.forces import accelerated, flight, gravity_on, pull_on
from surefoot.core.stepping.head_start import left_to_go
from surefoot.model import checks
from surefoot.model.constants import Direction, Point
from surefoot.movers._axes import across_of, approach, clamp, rise_of, set_velocity, sign, up_of, vector
from surefoot.movers._floors import floor_speeds, speed_of_target
from surefoot.movers._jumper import speed_to_rise
from surefoot.movers._runner_settings import RunnerSettings
from surefoot.movers._settings import multiplier, require_up, setting
from surefoot.movers._surfaces import along, dot, follow, nearest_up, tangent

# For 16 px tiles.
RUN_SPEED: Final = 240.0  # px/s
ACCELERATION: Final = 500.0  # px/s²
FRICTION: Final = 100.0  # px/s²
STICK_SPEED: Final = 100.0  # px/s

BRAKING: Final = 2.0  # times the acceleration, when the input opposes the motion
SHEER: Final = 0.1  # a surface whose normal rises by less than this is a wall or a ceiling
THROWN: Final = 1.0  # px/s off the surface: more than rounding can explain


@mypyc_attr(allow_interpreted_subclasses=True)
class SurfaceRunner(RunnerSettings):
    """Keeps its speed along any surface, by turning `body.up`. Each setting is also an attribute.

    It reads and writes the body's `vx, vy`, so a boost is an assignment. It follows bends of up to about 50°;
    a sharper one is a wall or a ledge. Defaults in px are for 16 px tiles, and scale with the level.

    run_speed: 240 px/s, the most that input alone gives it. Hills and boosts can add more.
    acceleration: 500 px/s² from input, on the level and in the air. Steep ground gives less, and walls none.
    friction: 100 px/s², with no input and on walls and ceilings.
    slope_gravity: the share of gravity that acts along a surface.
    stick_speed: 100 px/s. Any slower, it falls off walls and ceilings.
    jump_height, coyote_time, jump_buffer, jump_cut: as for `Platformer`. It jumps straight off the surface.
    facing: 1 or -1, as `x` in `control`.
    """

    def __init__(
        self,
        body: Body | Any,
        *,
        run_speed: Any = None,
        acceleration: Any = None,
        friction: Any = None,
        slope_gravity: Any = 0.5,
        stick_speed: Any = None,
        jump_height: Any = None,
        coyote_time: Any = 0.1,
        jump_buffer: Any = 0.1,
        jump_cut: Any = 0.5,
    ) -> None:
        require_up(body, "SurfaceRunner")
        scale = tile_scale(body)
        self._run_speed = setting(run_speed, "run_speed", RUN_SPEED * scale)
        self._acceleration = setting(acceleration, "acceleration", ACCELERATION * scale)
        self._friction = setting(friction, "friction", FRICTION * scale)
        self._slope_gravity = multiplier(slope_gravity, "slope_gravity")
        self._stick_speed = setting(stick_speed, "stick_speed", STICK_SPEED * scale)
        self._x = 0.0
        self._upright = up_of(body)
        self._up = self._upright  # what `body.up` was left as, to notice when the game changes it
        self._normal: Point | None = None  # of the surface that it is on
        super().__init__(body, jump_height, coyote_time, jump_buffer, jump_cut)
        self.manual = True

    def control(self, x: Any = 0, jump: object = False) -> None:
        """Set the held input. `x > 0` is right on level ground, and stays that way round a loop."""
        self._x = clamp(checks.finite(x, "x"), -1.0, 1.0)
        self._hold_jump(jump)

    @property
    def upright(self) -> Direction:
        """The way up in the air, which gravity pulls against. Set it, or `body.up`, to flip gravity."""
        up = up_of(self._body)
        return self._upright if up == self._up else up

    @upright.setter
    def upright(self, value: Any) -> None:
        upright = checks.direction(value, "upright")
        if upright != self._upright or up_of(self._body) != self._up:
            self._upright = upright
            self._take_off()

    @property
    def speed(self) -> float:
        """In px/s along the surface, with the sign of `x`; in the air, across gravity. It can be set."""
        x, y = self._forward()
        return self._body.vx * x + self._body.vy * y

    @speed.setter
    def speed(self, value: Any) -> None:
        change = checks.finite(value, "speed") - self.speed
        x, y = self._forward()
        self._body.vx += change * x
        self._body.vy += change * y

    def reset(self) -> object:
        """Let go of the surface, and stand upright. Held input stays."""
        self._upright = self.upright
        self._take_off()
        self._forget_jump()
        self._floor_speed = self._floor_rise = self._inherited = self._lift = 0.0
        return None

    def update(self, dt: float) -> object:
        """Hold on or let go, jump, and then run or fly."""
        body = self._body
        self.upright = self.upright  # takes up a `body.up` that the game has set
        if self._x != 0.0:
            self._facing = sign(self._x)
        if self._normal is None:
            self._keep_pace(self._upright, self._inherited, self._lift)
            self._land()
        elif not body.on_floor or self._is_thrown(self._normal) or self._floats():
            self._take_off()
        wants_jump = self._wants_jump(dt)
        footing = self._has_footing(self._normal is not None, dt)
        if wants_jump and footing:
            self._jump()
        if self._normal is None:
            self._fly(dt)
        else:
            self._run(self._normal, dt)
        return None

    def _forward(self) -> Point:
        """The unit vector that `x > 0` asks for."""
        up = self._upright
        if self._normal is None:
            return vector(up, 1.0, 0.0)
        x, y = tangent(self._normal)
        hand = up[0] - up[1]
        return x * hand, y * hand

    def _is_thrown(self, normal: Point) -> bool:
        body = self._body
        return dot(normal, body.vx, body.vy) > THROWN and rise_of(self._up, body.vx, body.vy) > THROWN

    def _floats(self) -> bool:
        """Whether a zone has turned its gravity round."""
        zone = zone_of(self._body._space, self._body._box)
        return zone is not None and zone.gravity_scale < 0.0

    def _take_off(self) -> None:
        self._normal = None
        self._body.up = self._up = self._upright

    def _hold(self, normal: Point) -> None:
        body, up = self._body, self._upright
        self._normal = normal
        body.up = self._up = nearest_up(normal, up_of(body))
        self._floor_speed, self._floor_rise = floor_speeds(body, up) if self._up == up else (0.0, 0.0)
        self._lift = 0.0
        if self._inherited != 0.0:
            # What this floor now supplies is given back. The rest is momentum, and is kept.
            supplied = clamp(self._floor_speed, min(0.0, self._inherited), max(0.0, self._inherited))
            x, y = vector(up, supplied, 0.0)
            x, y = along(normal, x, y)
            body.vx, body.vy = body.vx - x, body.vy - y
            self._inherited = 0.0
        self._end_jump()

    def _land(self) -> None:
        body = self._body
        normal = body.floor_normal
        if normal is not None and dot(normal, body.vx, body.vy) <= THROWN and not self._floats():
            self._hold(normal)
            self._spring()

    def _spring(self) -> None:
        body = self._body
        floor = body.floor
        if floor is not None and not isinstance(floor, Body) and floor.tile.spring_height > 0.0:
            rise = speed_to_rise(body, floor.tile.spring_height)
            set_velocity(body, self._up, across_of(self._up, body.vx, body.vy), rise)
            self._take_off()
            self._forget_jump()

    def _jump(self) -> None:
        body, up = self._body, self._upright
        leap = speed_to_rise(body, self.jump_height)
        lift = self._lift + self._floor_rise if self._normal is None else floor_speeds(body, up)[1]
        self._lift, self._floor_rise = lift, 0.0
        uncut = lift  # px/s of its rise that letting go of the button must leave alone
        if self._normal is None:
            rise = max(leap + lift, rise_of(up, body.vx, body.vy))
            set_velocity(body, up, across_of(up, body.vx, body.vy), rise)
        else:
            vx, vy = along(self._normal, body.vx, body.vy)
            body.vx = vx + self._normal[0] * leap + up[0] * lift
            body.vy = vy + self._normal[1] * leap + up[1] * lift
            uncut += max(0.0, rise_of(up, vx, vy))  # from running uphill
        self._begin_jump(rise_of(up, body.vx, body.vy), uncut)
        self._take_off()

    def _pushed(self, speed: float, push: float) -> float:
        """Input brakes hard, and speeds it up only as far as `run_speed`."""
        goal = self._x * self.run_speed
        if speed * goal < 0.0:
            return approach(speed, goal, push * BRAKING)
        return approach(speed, goal, push) if abs(speed) < abs(goal) else speed

    def _run(self, normal: Point, dt: float) -> None:
        body, up = self._body, self._upright
        floor = body.floor
        grip, belt = 1.0, 0.0
        if floor is not None and not isinstance(floor, Body):
            grip, belt = floor.tile.friction, floor.tile.conveyor
        flatness = rise_of(up, normal[0], normal[1])  # 1 on the flat, 0 on a wall, -1 on a ceiling
        x, y = self._forward()
        zone = zone_of(body._space, body._box)
        pull = gravity_on(body._space, body._box, zone) * self.slope_gravity
        speed = self.speed - pull * rise_of(up, x, y) * dt
        if self._x != 0.0 and flatness >= SHEER:
            speed = self._pushed(speed, self.acceleration * grip * flatness * dt)
        else:
            speed = approach(speed, 0.0, self.friction * grip * dt)
        body.vx, body.vy = x * speed + 0.0, y * speed + 0.0
        if zone is not None:
            body.vx, body.vy = accelerated(body._box, zone, 0.0, dt)
            body.move(zone.flow_x * dt, zone.flow_y * dt)
        if flatness < SHEER and abs(speed) < self.stick_speed:
            self._take_off()
            self._fly(dt)
            return
        if belt != 0.0:
            dx, dy = vector(self._up, belt * dt, 0.0)
            body.move(dx, dy)
        reached, time_left = follow(body, normal, dt, abs(speed) >= self.stick_speed)
        if reached is None:
            self._take_off()
            self._fly(time_left)
        elif self._up != up and speed != 0.0 and body.vx == 0.0 and body.vy == 0.0:
            self._take_off()  # stopped on its side, as at the bottom of a V: stand up
        else:
            self._hold(reached)
            self._spring()

    def _fly(self, dt: float) -> None:
        body, up = self._body, self._upright
        speed = across_of(up, body.vx, body.vy) + self._floor_speed
        self._inherited += self._floor_speed
        rise = rise_of(up, body.vx, body.vy)
        if self._floor_rise != 0.0 and rise <= THROWN:  # a speed that the game has set is left as it is
            self._lift = self._floor_rise
            rise += self._lift
        self._count_ride(up, self._inherited != 0.0, self._lift != 0.0, dt)
        self._floor_speed = self._floor_rise = 0.0
        if self._x != 0.0:
            speed = self._pushed(speed - self._inherited, self.acceleration * dt) + self._inherited
        set_velocity(body, up, speed, self._cut(rise))
        space, box = body._space, body._box
        zone = zone_of(space, box)
        vx, vy = accelerated(box, zone, pull_on(space, box, zone, dt), dt)
        dx, dy = flight(box, zone, vx, vy, dt)
        body.vx, body.vy = vx + 0.0, vy + 0.0
        if box.stirred:
            dx, dy = left_to_go(space, box, dx, dy)
        hits = {hit.normal: hit for hit in body.move(dx, dy, snap=False) if hit.kind == "hit"}
        # Floors last, so that landing beside a wall leaves it standing. The order is the same in a mirror.
        ranked = sorted([(rise_of(up, x, y), -speed * across_of(up, x, y), x, y) for x, y in hits])
        for rise, _, x, y in ranked:
            self._slide_along(up, (x, y), speed_of_target(body, hits[x, y]))
            if rise >= SHEER and not body.on_floor:
                self._hold((x, y))  # too steep to stand on, but not to run down
        if self._normal is None:
            self._land()

    def _slide_along(self, up: Direction, normal: Point, surface: Point) -> None:
        """Lose the speed at which it was closing on a surface. A floor will carry it, so it keeps none of that's."""
        body = self._body
        vx, vy = body.vx - surface[0], body.vy - surface[1]
        if dot(normal, vx, vy) >= 0.0:
            return
        if rise_of(up, normal[0], normal[1]) >= SHEER:
            body.vx, body.vy = along(normal, body.vx, body.vy)
            return
        vx, vy = along(normal, vx, vy)
        body.vx, body.vy = vx + surface[0], vy + surface[1]
        if rise_of(up, normal[0], normal[1]) == 0.0:
            self._inherited = across_of(up, surface[0], surface[1])


declare_state(SurfaceRunner, "_x _upright _up _normal")
