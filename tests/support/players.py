"""Scripts that play the demos. Each yields one input a tick, and steers only by what it can see."""

import math
from collections import deque

from surefoot.demos import bird as maze
from surefoot.view import Input


def play(scene, script, seconds=180):
    """Yields after each tick, until the game or the script is over."""
    for _, held in zip(range(seconds * 60), script(scene), strict=False):
        scene.tick(held)
        yield
        if scene.outcome != "playing":
            return


def finish(scene, script):
    deque(play(scene, script), maxlen=0)
    return scene.outcome


def hold(**buttons):
    def script(scene):
        while True:
            yield Input(**buttons)

    return script


def sign(value, slack=0.0):
    return (value > slack) - (value < -slack)


def tagged(scene, tag):
    return [body for body in scene.world.bodies if body.tag == tag]


def course(scene):
    hero = scene.focus
    ferry, hoist = tagged(scene, "platform")

    def steer(column):
        return max(-1, min(1, (column * 16 - hero.center[0] - hero.vx * 0.08) / 4))

    def leap(column):
        yield Input(steer(column), jump=True)
        while not hero.on_floor:
            yield Input(steer(column), jump=True)
        yield Input(steer(column))

    def run(column):
        while hero.center[0] < column * 16:
            yield Input(1)

    def wait(ready, column):
        while not ready():
            yield Input(steer(column))

    def stomp():
        enemy = min(tagged(scene, "enemy"), key=lambda body: abs(body.x - hero.x))
        while enemy.alive:
            gap = enemy.center[0] - hero.center[0]
            jump = abs(gap) < 44 if hero.on_floor else hero.vy < 0
            yield Input(steer((enemy.center[0] + enemy.vx * 0.1) / 16), jump=jump)
        yield from wait(lambda: hero.on_floor, hero.center[0] / 16)

    yield from run(9.5)
    yield from leap(13)
    yield from stomp()
    yield from run(27.4)
    while hero.feet[1] > 128:
        yield Input(y=-1)
    for start, end in ((29.5, 33.5), (35.5, 39.5), (40.5, 44.5), (45.5, 49), (55.5, 59.5)):
        yield from run(start)  # the spikes, two clouds, the ice and the conveyor
        yield from leap(end)
    yield from run(64)
    yield from wait(lambda: hero.y < 140, 66.5)  # the spring
    yield from wait(lambda: hero.on_floor, 69)
    yield from run(70.5)  # the key
    enemy = tagged(scene, "enemy")[0]
    yield from wait(lambda: enemy.x > 74.5 * 16, 70.5)
    yield from wait(lambda: hero.feet[1] == 224, 72.6)
    yield from stomp()
    yield from leap(76.5)
    yield from run(78)
    yield from wait(lambda: ferry.x > 80 * 16, 78.5)
    yield from wait(lambda: ferry.x == 79 * 16, 78.5)
    while ferry.x < 86 * 16:
        yield Input(steer(ferry.center[0] / 16))
    yield from run(95)  # the door
    yield from wait(lambda: hoist.y < 200, 96.3)
    yield from wait(lambda: hoist.y == 224, 96.3)
    yield from wait(lambda: hero.feet[1] == 128, 98)
    yield from run(100)
    yield from leap(101.5)
    yield from wait(lambda: tagged(scene, "enemy")[0].x < 104 * 16, 101.5)
    yield from stomp()
    yield from run(112)


def boss(scene):
    """Stays under the boss where the sky is open, shoots upward, and runs from what comes near."""
    hero, foe = scene.hero.body, scene.boss
    while True:
        x, y = hero.center
        threats = [*tagged(scene, "bomb"), *tagged(scene, "orb"), foe]

        def clearance(way, x=x, y=y, threats=threats):
            return min(
                math.dist(
                    (max(38, min(442, x + way * 120 * t)), y),
                    (it.center[0] + it.vx * t, it.center[1] + it.vy * t),
                )
                - it.width / 2
                for it in threats
                for t in (0.05, 0.15, 0.25, 0.35, 0.5)
            )

        chase = sign(foe.center[0] + foe.vx * 0.1 - x, 6)
        way = chase if clearance(chase) > 24 else max((-1, 0, 1), key=clearance)
        yield Input(way, -1, action=abs(foe.center[0] - x) < 24)


def boss_stomper(scene):
    """Climbs to a high cloud, and jumps when the boss is about to pass under its jump."""
    hero, foe = scene.hero.body, scene.boss
    while True:
        high = hero.feet[1] <= 144
        goal = 140 if hero.feet[1] <= 192 else 88
        near = abs(foe.center[0] + foe.vx * 0.4 - hero.center[0]) < 50 and foe.y + foe.vy * 0.4 > 100
        if hero.feet[1] <= foe.y and near:
            goal = foe.center[0]
        jump = (near if high else abs(hero.center[0] - goal) < 50) if hero.on_floor else hero.vy < 0
        yield Input(sign(goal - hero.center[0], 3), jump=jump)


def bird(scene):
    """Takes the shortest way to food that keeps ahead of every wasp."""

    def cell(body):
        return int(body.center[0] // 16), int(body.center[1] // 16)

    def flood(starts, allowed=lambda place, steps: True):
        found = dict.fromkeys(starts, (0, (0, 0)))  # steps, and the first of them
        queue = deque(starts)
        while queue:
            x, y = place = queue.popleft()
            steps, first = found[place]
            for way in maze.WAYS:
                to = x + way[0], y + way[1]
                if maze.MAZE[to[1]][to[0]] != "#" and to not in found and allowed(to, steps + 1):
                    found[to] = steps + 1, first if steps else way
                    queue.append(to)
        return found

    while True:
        bold = scene.bold > 40
        wasps = flood([] if bold else [cell(body) for body in tagged(scene, "wasp")])

        def lead(place, steps, wasps=wasps):
            return wasps.get(place, (999,))[0] - steps * maze.WASP_PACE / maze.BIRD_PACE

        safe = flood([cell(scene.bird.body)], lambda place, steps: lead(place, steps) > 1.5)
        menu = ("egg", "beetle", "wasp") if bold else ("egg", "beetle")
        food = [cell(body) for tag in menu for body in tagged(scene, tag)]
        reachable = [safe[place] for place in food if place in safe]
        _, way = min(reachable) if reachable else safe[max(safe, key=lambda place: lead(place, 0))]
        yield from [Input(*way)] * 2


def joust(scene):
    """Keeps above the nearest rival and drops on it, then fetches the egg."""
    hero, world = scene.hero.body, scene.world
    detour = way = 0

    def gap(body):
        return (body.center[0] - hero.center[0] + 240) % 480 - 240

    while True:
        rivals = tagged(scene, "rival")
        prey = min(
            tagged(scene, "egg") or rivals, key=lambda it: abs(gap(it)) + abs(it.y - hero.y), default=hero
        )
        across, down = gap(prey), prey.y - hero.y
        flap = down < (14 if prey.tag == "rival" else -4)
        blocked = world.boxcast(hero.rect, 0, max(-30, min(30, down)), ignore=hero)
        if blocked and abs(down) > 24 and abs(across) < 70 and not detour:
            detour = 50
            way = way or 1
        if detour:
            detour -= 1
        else:
            way = sign(across - hero.vx * 0.25, 3)
        for rival in rivals:
            if abs(gap(rival)) < 55 and -45 < rival.y - hero.y < 8:
                flap = True
                way = -sign(gap(rival)) if rival.y < hero.y + 3 else way
        below = world.boxcast(hero.rect, hero.vx * 0.2, 45, ignore=hero, triggers=True)
        yield Input(way, jump=flap or bool(below and below.tag == "hazard"))


def hills(scene):
    body = scene.runner.body
    while True:
        ahead = [x - body.center[0] for x, _ in scene.mines]
        yield Input(1, jump=any(0 < gap < 20 + abs(body.vx) * 0.18 for gap in ahead))


def cavern(scene):
    """It presses only what a keyboard can. Columns and rows are the world's."""
    hero, hound = scene.focus, scene.hound.body

    def steer(column):
        return sign(column * 16 - hero.center[0] - hero.vx * 0.08, slack=2)

    def until(done, *args, **keys):
        while not done():
            yield Input(*args, **keys)

    def go(column):
        way = sign(column * 16 - hero.center[0])
        yield from until(lambda: (hero.center[0] - column * 16) * way >= 0, way)

    def land(column):
        while not hero.on_floor:
            yield Input(steer(column))

    def leap(column, dash=None):
        """A dash goes that way from the top of the jump."""
        yield Input(steer(column), jump=True)
        while hero.vy < 0:
            yield Input(steer(column), jump=True)
        if dash:
            yield Input(*dash, action=True)
        yield from land(column)
        yield Input(steer(column))

    def scale(row, column, way):
        """From wall to wall, and from that row a dash on to a ledge."""
        yield Input(way, jump=True)
        while hero.feet[1] > row * 16:
            if hero.on_wall and hero.vy > -60:
                yield Input(way)
                yield Input(way, jump=True)
                way = sign(hero.vx)
            yield Input(way, jump=True)
        yield Input(steer(column), -1, action=True)
        yield from land(column)

    def swing():
        yield Input(1, jump=True)
        yield from until(lambda: scene.swing.active, 1, jump=True)
        yield from until(lambda: hero.vy < -20, 1)

    def pass_hound(way):
        yield from until(lambda: hero.on_floor and 0 < (hound.x - hero.x) * way < 70, way)
        yield from leap(hero.center[0] / 16 + 8 * way)  # it lands running

    yield from go(10)  # the hall: two jumps to the dash, and then the spikes
    yield from leap(11.5)
    yield from leap(15)
    yield from go(16)
    yield from go(9)
    yield from land(9)
    yield from go(18)
    yield from leap(27, dash=(1, 0))
    yield from go(39.5)  # the quarry: up behind the crate, and push it down and then back
    yield from until(lambda: not hero.vx)
    yield from leap(40)
    yield from go(32)
    yield from land(32)
    yield from until(lambda: scene.crate.floor is scene.seesaw, 1)
    yield from until(lambda: scene.tilt < -20)
    yield from go(51)
    yield from leap(54, dash=(0, -1))
    yield from go(67)  # the gorge: two ropes, and two updraughts with a saw between
    yield from swing()
    yield from swing()
    yield from leap(84.5)
    yield from go(86.6)
    yield from land(87.5)
    yield from go(83)
    saw = tagged(scene, "hazard")[0]
    yield Input(-1, jump=True)
    while not (hero.y < 22 * 16 and saw.y > 26 * 16 and saw.vy > 0):
        yield Input(steer(77), jump=True)
    yield from land(63)
    yield from go(53)  # the den: past the hound to the wall jump, and past it again
    yield from go(50.5)
    yield from until(lambda: hero.y > 26 * 16)
    yield Input(1, action=True)
    yield from land(57.5)
    yield from go(57.5)
    yield from pass_hound(-1)
    yield from go(35)
    yield from scale(23, 32, -1)
    yield from go(19)  # the grotto: under the rock to the lever, and up the ladder
    yield from until(lambda: hero.y > 29.2 * 16, 0, 1)
    yield from go(9)
    yield from go(3)
    yield from go(4)
    yield from leap(11, dash=(1, 0))
    yield from go(12.2)
    yield from until(lambda: hero.feet[1] <= 12 * 16, 0, -1)
    yield from go(3.5)  # the hall again, and the chimney
    yield from scale(-6, 7.5, 1)
    yield from go(11)
    yield from leap(17)
    yield from go(25.5)
    yield from scale(-19, 22.5, 1)
    saw = tagged(scene, "hazard")[1]
    yield from until(lambda: saw.vx > 0 and saw.x < 13 * 16)
    yield from until(lambda: hero.x - saw.x < 76, -1)
    yield from leap(2)
    yield from go(2)
