"""`check_game` on games with rules and movers of their own."""

import math
import pickle
from concurrent.futures import ProcessPoolExecutor
from types import SimpleNamespace

import pytest
from support.checks import compiled_only
from support.own_games import SHUT, Busy, Game, check, game, verdict

import surefoot as sf
from surefoot import abilities

GATED = ("######", "LP.D.G", "######")


def open_gate(self):
    self.world.set_tile(3, 1, None)


@pytest.mark.parametrize(
    "works", [lambda it: it.action, lambda it: it.y < 0, lambda it: it.y > 0 and it.action]
)
def test_it_finds_the_input_that_works_a_lever(works):
    def rules(self, held):
        if works(held) and self.focus.inside("lever"):
            open_gate(self)

    assert verdict(game(*GATED, rules=rules)) == "beatable"


def test_a_lever_may_be_found_by_distance_and_take_a_while():
    def rules(self, held):
        self.pulled = self.pulled + 1 if held.action and self.focus.x < 6 else 0
        if self.pulled == 90:
            open_gate(self)

    assert verdict(game(*GATED, rules=rules, pulled=0)) == "beatable"


def test_what_leaves_no_mark_on_the_world_needs_a_search_key():
    def meet(self, contact):
        self.has_pass = self.has_pass or contact.tag == "lever"
        if contact.tag == "door" and self.has_pass:
            self.world.remove(contact.target)

    keyless = game("#########", "L.P..D..G", "#########", meet=meet, has_pass=False)
    report = check(keyless)
    assert report.verdict == "no_route" and "has_pass" in str(report) and "search_key" in str(report)
    assert verdict(game(base=keyless, search_key=property(lambda self: self.has_pass))) == "beatable"


@compiled_only
def test_timers_scores_and_particles_make_no_moment_new():
    plain, busy = check(game(*SHUT)), check(game(*SHUT, base=Busy))
    assert (plain.verdict, busy.verdict) == ("no_route", "no_route")
    assert busy.states <= 2 * plain.states
    assert busy.nearest[0] == 26


@pytest.mark.parametrize(
    ("wait", "expected"), [(1500, "beatable"), pytest.param(10**9, "no_route", marks=compiled_only)]
)
def test_it_waits_for_a_gate_on_a_timer(wait, expected):
    assert (
        verdict(game(*GATED, rules=lambda self, _: self.world.tick == wait and open_gate(self))) == expected
    )


def test_it_sits_out_a_countdown():
    assert (
        verdict(game(steer=lambda self, held: self.world.tick > 180 and Game.steer(self, held))) == "beatable"
    )


def test_it_shoots_a_switch():
    def rules(self, held):
        if held.action and self.shot is None:
            self.shot = self.world.add(
                *self.focus.center, 2, 2, vx=90 * self.hero.facing, gravity_scale=0, mask=2
            )
        if self.shot is not None and not 0 < self.shot.x < 128:
            if self.shot.x < 0:
                self.world.set_tile(6, 1, None)
            self.world.remove(self.shot)
            self.shot = None

    def set_up(self):
        self.world = sf.World(self.level)
        self.focus = self.world.spawn(self.level.spawn, 12, 14)
        self.hero = self.make_hero()

    assert (
        verdict(game("########", "..#.P.DG", "########", rules=rules, shot=None, set_up=set_up)) == "beatable"
    )


@compiled_only
@pytest.mark.parametrize(("ticks", "expected"), [(62, "beatable"), (30, "no_route")])
def test_it_hurries_to_a_gate_that_shuts_again(ticks, expected):
    def rules(self, held):
        self.left = ticks if self.focus.inside("lever") else self.left - 1
        if self.left in (ticks, 0):
            self.world.set_tile(8, 1, None if self.left else "solid")

    assert verdict(game("##########", "L..P....#G", "##########", rules=rules, left=-1)) == expected


@compiled_only
def test_it_beats_the_clock():
    def rules(self, held):
        if self.world.tick >= 150 and self.outcome == "playing":
            self.outcome = "lost"

    rows = ("G.........", "########.#", "........H#", "P.......H#", "##########")
    assert verdict(game(*(row.replace(".#", "H#") for row in rows), rules=rules)) == "beatable"


def test_a_power_up_is_part_of_the_movers_state():
    def meet(self, contact):
        if contact.tag == "lever":
            self.hero.jump_height = 34

    rows = ("....G", "....#", "L.P.#", "#####")
    assert verdict(game(*rows, meet=meet)) == "beatable"


def test_a_change_of_mask_or_of_up_is_a_new_moment():
    def to_ghost(self, contact):
        if contact.tag == "lever":
            self.focus.mask = 1

    roles = Game.roles | {"X": sf.Tile(layer=2)}
    assert verdict(game("######", "L.P.XG", "######", meet=to_ghost, roles=roles)) == "beatable"

    def flip(self, held):
        if held.action and self.focus.on_floor:
            self.focus.up = sf.DOWN if self.focus.up == sf.UP else sf.UP

    assert verdict(game("######", "..#..G", "......", "......", "P....^", "######", rules=flip)) == "beatable"


@pytest.mark.parametrize(
    ("reach", "expected"), [(32, "beatable"), pytest.param(4, "no_route", marks=compiled_only)]
)
def test_it_rides_a_lift_that_the_game_moves_itself(reach, expected):
    def set_up(self):
        self.lift = self.world.add(18, 80, 28, 4, solid=True, gravity_scale=0, mask=0)

    def rules(self, held):
        self.lift.move(0, 80 - reach * (1 - math.cos(self.world.tick / 40)) - self.lift.y)

    rows = ("...G", "...#", "...#", "...#", "P..#", "#..#")
    assert verdict(game(*rows, set_up=set_up, rules=rules)) == expected


@compiled_only
def test_it_rides_a_shape_that_a_lever_starts():
    def set_up(self):
        self.raft, self.search_key = self.world.add_shape((32, 32, 24, 4)), False

    def rules(self, held):
        self.search_key = self.search_key or self.focus.inside("lever")
        if self.search_key and self.raft.rect[0] < 150:
            self.raft.move(0.5, 0)

    rows = ("############", "LP.........G", "##.........#")
    assert verdict(game(*rows, set_up=set_up, rules=rules)) == "beatable"


def test_it_learns_that_a_body_is_deadly_and_times_it():
    def set_up(self):
        self.beast = self.world.add(48, 16, 16, 16, tag="beast", mask=0)
        sf.Shuttle(self.beast, [(48, 16), (48, -4)], speed=8, solid=False)

    def meet(self, contact):
        if contact.tag == "beast":
            self.outcome = "lost"

    report = check(game("######", "P....G", "######", set_up=set_up, meet=meet))
    assert report.verdict == "beatable" and report.replay.ticks > 100


@pytest.mark.parametrize(("wall", "expected"), [(".", "beatable"), ("#", "no_route")])
def test_a_top_down_walker_solves_a_maze(wall, expected):
    def make_hero(self):
        self.focus.teleport(2, 1)
        return sf.GridWalker(self.focus, steps_per_second=4)

    rows = ("P#G.", ".##.", f"..{wall}.", "####")
    steer = lambda self, held: self.hero.control(held.x, held.y)  # noqa: E731
    assert verdict(game(*rows, make_hero=make_hero, steer=steer)) == expected


class Hopper(sf.Mover):
    """It keeps its speed to itself, and leaps when the button is let go: the longer held, the higher."""

    manual = True

    def __init__(self, body):
        super().__init__(body)
        self.x = self.charge = self.fall = 0
        self.is_down = False

    def control(self, x, y, jump):
        self.x, self.is_down = x, jump

    def update(self, dt):
        if self.body.on_floor:
            self.fall = -9 * self.charge if not self.is_down else 0
            self.charge = min(30, self.charge + 1) if self.is_down else 0
        self.fall += 900 * dt
        self.body.move(0 if self.charge else 60 * self.x * dt, self.fall * dt)


@pytest.mark.parametrize(
    ("wall", "expected"), [(2, "beatable"), pytest.param(4, "no_route", marks=compiled_only)]
)
def test_a_mover_of_ones_own_with_a_charged_jump(wall, expected):
    rows = ("..G", *["..#"] * (wall - 1), "P.#", "###")
    assert verdict(game(*rows, make_hero=lambda self: Hopper(self.focus))) == expected


@compiled_only
def test_a_crystal_gives_the_dash_back():
    def set_up(self):
        self.dash = abilities.Dash(self.hero)

    def rules(self, held):
        self.dash.control(held.action)
        self.dash.charged = self.dash.charged or self.focus.inside("lever")

    rows = ["..G", "..#", "..#", "..#", "LL#", "..#", "P.#", "###"]
    assert verdict(game(*rows, set_up=set_up, rules=rules)) == "beatable"
    assert verdict(game(*(row.replace("L", ".") for row in rows), set_up=set_up, rules=rules)) == "no_route"


def test_a_fall_that_never_ends_is_not_followed_for_ever():
    def tick(self, held):
        self.steer(held)
        self.world.step()

    assert verdict(game("P", "#", ".", tick=tick)) == "no_route"


@compiled_only
def test_goals_steer_the_search():
    rows = ("#" * 41, "." * 20 + "P" + "." * 19 + "L", "#" * 41)

    def meet(self, contact):
        self.outcome = "won" if contact.tag == "lever" else self.outcome

    blind, steered = check(game(*rows, meet=meet)), check(game(*rows, meet=meet, goals=[(648, 24)]))
    assert steered.verdict == blind.verdict == "beatable" and steered.states < blind.states


def test_any_object_will_do_even_one_made_of_closures():
    def make():
        inner, presses = game(*GATED)(), 0

        def tick(held):
            nonlocal presses
            presses += held.action and inner.focus.inside("lever") and presses < 1
            inner.tick(held)
            if presses:
                open_gate(inner)
            made.outcome = inner.outcome

        made = SimpleNamespace(world=inner.world, focus=inner.focus, outcome="playing", tick=tick)
        return made

    assert verdict(make) == "beatable"


def test_reports_cross_a_process_pool_and_their_replays_ask_for_the_game(tmp_path):
    with ProcessPoolExecutor(1) as pool:
        (report,) = pool.map(sf.check_game, [Game])
    assert report == sf.check_game(Game) == pickle.loads(pickle.dumps(report))
    report.replay.save(tmp_path / "run.json")
    replay = sf.Replay.load(tmp_path / "run.json")
    assert replay.inputs == report.replay.inputs
    playback = replay.run(game=Game)
    assert (playback.won, playback.diverged_at, playback.level_changed) == (True, None, False)
    assert replay.run(game=game(*SHUT)).diverged_at == 0
    with pytest.raises(ValueError, match="game=Cavern"):
        replay.run()


def test_a_lost_game_is_a_way_out_and_a_pit_is_not():
    rows = ["######", "P....G", "##..##", "##..##", "##..##", "######"]
    (trap,) = check(game(*rows), traps=True).traps
    assert trap.cells == {(2, 4), (3, 4)}
    assert trap.replay.run(game=game(*rows)).path[-1][1] == 73
    rows[4] = "##.^##"
    assert check(game(*rows), traps=True).traps == []


@compiled_only
@pytest.mark.parametrize("name", ["hills", "course"])
def test_it_wins_the_demos(name):
    pytest.importorskip("pygame")
    module = pytest.importorskip(f"surefoot.demos.{name}")
    assert verdict(getattr(module, name.capitalize())) == "beatable"


def test_where_coins_are_counted_it_matters_which_were_taken():
    """The upper coin must be taken before the drop, though the lower is sooner reached."""

    class Counting(Game):
        rows = ("#########", "o.....P..", "########.", "########.", "G......o.", "#########")
        search_key = 0

        def meet(self, contact):
            if contact.tag == "coin" and contact.kind == "enter":
                self.world.remove(contact.target)
                self.search_key += 1
            if self.search_key < 2:
                self.outcome = "playing"

        def steer(self, held):
            self.hero.control(held.x)

    assert verdict(Counting) == "beatable"


def test_a_game_seen_from_above_may_only_have_turned_gravity_off():
    class Maze(Game):
        rows = ("#######", "#P#..G#", "#.#.###", "#...###", "#######")

        def set_up(self):
            self.world.gravity, self.focus.mover, self.rest = 0, None, 0

        def steer(self, held):
            self.rest = max(0, self.rest - 1)
            if not self.rest and (held.x or held.y):
                self.focus.move(16 * round(held.x), 0 if held.x else 16 * held.y)
                self.rest = 10
            self.outcome = "won" if self.focus.inside("goal") else "playing"

    assert verdict(Maze) == "beatable"


def test_it_sits_out_a_freeze_in_mid_air():
    def tick(self, held):
        if self.focus.y > 30 and self.frozen < 300:
            self.frozen += 1
        else:
            Game.tick(self, held)

    assert verdict(game("#P#", "#.#", "#.#", "#.#", "#G#", "###", tick=tick, frozen=0)) == "beatable"


class Glider:
    def __init__(self):
        self.world, self.outcome = sf.World(gravity=0), "playing"
        self.focus = self.world.add(0, 0, 12, 14)

    def tick(self, held):
        self.focus.vx = 600 if (self.focus.x // 100 % 2 == 0) == bool(held.jump) else 0
        self.world.step()
        self.outcome = "won" if self.focus.x > 600 else "playing"


def test_a_flight_is_followed_as_far_as_the_goals_and_the_report_says_if_that_was_too_short():
    assert "fly well past" in str(check(Glider))
    assert verdict(type("Aimed", (Glider,), {"goals": [(600, 0)]})) == "beatable"


def test_slow_headway_is_not_put_off_for_the_rest_of_the_room():
    def goals(self):
        crate = self.world.bodies[0]
        return [crate.center] * int((312 - crate.x) // 32 + 1)

    def rules(self, held):
        self.outcome = "won" if self.world.bodies[0].x > 304 else "playing"

    rows = ["." * 24] * 3 + ["..........P.B...........", "#" * 24]
    report = check(game(*rows, rules=rules, goals=goals))
    assert report.verdict == "beatable" and report.states < 200
