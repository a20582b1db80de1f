"""`check` with another hero, goal or gravity; with enemies; and what it says when there is no route."""

import copy
import pickle

import pytest
from support.checks import check, compiled_only, verdict

import surefoot as sf
from surefoot import abilities

WEAK = {"jump_height": 18}
CHIMNEY = ["..G", "#.#", "#.#", "#P#", "###"]
STEP = ["..G", "..#", "P.#", "###"]


def kicker(body):
    return sf.Platformer(body, wall_jump=True, **WEAK)


@pytest.mark.parametrize(
    "given", [{"hero": kicker}, {"hero": {"wall_jump": True}, **WEAK}, {"wall_jump": True, **WEAK}]
)
def test_a_hero_that_kicks_off_walls(given):
    assert verdict(CHIMNEY, **given) == "beatable"


@pytest.mark.parametrize(
    ("rows", "given"),
    [
        (STEP, {"air_jumps": 1}),
        (STEP, {"abilities": ["dash"]}),
        (STEP, {"abilities": ["ledge_grab"]}),
        (CHIMNEY, {"abilities": ["wall_climb"]}),
        (
            ["#G#", "#~#", "#~#", "#~#", "#~#", "#P#", "###"],
            {"abilities": ["swim"], "spawn": (24, 80), "jump_height": 8},
        ),
    ],
    ids=["air jump", "dash", "ledge grab", "wall climb", "swim"],
)
def test_each_move_opens_a_way(rows, given):
    assert verdict(rows, **WEAK | given) == "beatable"
    without = {name: value for name, value in given.items() if name not in ("air_jumps", "abilities")}
    assert verdict(rows, **WEAK | without) == "no_route"


@compiled_only
@pytest.mark.parametrize(("height", "expected"), [(24.2, "beatable"), (23.5, "no_route")])
def test_both_sides_of_the_highest_double_jump(height, expected):
    assert verdict(["..G", "..#", "..#", "P.#", "###"], jump_height=height, air_jumps=1) == expected


class Hover(sf.Ability):
    state = "hover"

    def starts(self):
        return self.held and self.hero.state == "fall"

    def update(self, dt):
        self.hero.body.vy = min(self.hero.body.vy, 10)
        return self.held and not self.hero.body.on_floor


def hoverer(body):
    hero = sf.Platformer(body, **WEAK)
    Hover(hero)
    return hero


@compiled_only
def test_an_ability_of_ones_own_gets_the_action_button():
    rows = ["P..........", "#.........G", "#.........#"]
    assert (verdict(rows, hero=hoverer), verdict(rows, **WEAK)) == ("beatable", "no_route")


def test_a_replay_of_ones_own_hero_holds_no_code_and_asks_for_it(tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(STEP))

    def dasher(body):
        return abilities.Dash(sf.Platformer(body, **WEAK)).hero

    report = pickle.loads(pickle.dumps(sf.check(tmp_path / "a.txt", hero=dasher)))
    report.replay.save(tmp_path / "run.json")
    assert "dasher" not in (tmp_path / "run.json").read_text()
    for replay in (report.replay, sf.Replay.load(tmp_path / "run.json")):
        assert replay.run(hero=dasher).won
        with pytest.raises(ValueError, match="hero=make_hero"):
            replay.run()


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ((24, 32), "beatable"),
        ((56, 32), "no_route"),
        ((16, 16, 16, 16), "beatable"),
        ((16, 32, 16, 16), "no_route"),
        ("left", "beatable"),
        ("Right", "no_route"),
        ("top", "no_route"),
        ("bottom", "no_route"),
    ],
)
def test_a_goal_that_is_given_replaces_the_levels(goal, expected):
    report = check(["####", "PG#.", "####"], goal=goal)
    assert (report.verdict, report.has_goal) == (expected, True)


@pytest.mark.parametrize("side", ["right", "top", "bottom"])
def test_a_side_as_the_goal_is_kept_by_its_replay(side, tmp_path):
    (tmp_path / "a.txt").write_text("...\nP..\n#.#\n")
    sf.check(tmp_path / "a.txt", goal=side).replay.save(tmp_path / "run.json")
    replay = sf.Replay.load(tmp_path / "run.json")
    assert replay.settings["goal"] == side and replay.run().won


def test_all_the_coins_in_one_game():
    drop = ["#######", "o.P...o", "###.###", "###.###", "##ooo##", "#######"]
    report = check(drop, goal="coins", **WEAK)
    assert report.replay.run().coins == 5
    either = ["#####", "..P..", ".###.", ".###.", "o###o", "#####"]
    report = check(either, goal="coins", **WEAK)
    assert (report.verdict, report.unreached) == ("no_route", [])
    assert [coin.column for coin in check(["####", "Po#o", "####"], goal="coins").unreached] == [3]


@compiled_only
def test_a_coin_left_behind_does_not_cost_every_order_of_the_rest():
    rows = ["#" * 30, "o.........P" + "." * 19, "#" * 11 + "." + "#" * 18, "#" * 11 + "." + "#" * 18]
    rows += ["o" * 30, "o" * 30, "#" * 30]
    assert check(rows, goal="coins", time_limit=120, **WEAK).replay.run().coins == 61


def test_gravity():
    rows = ["P.......G", "#.......#"]
    assert (verdict(rows, **WEAK), verdict(rows, gravity=150, **WEAK)) == ("no_route", "beatable")
    assert verdict(["P.G", "###"], gravity=0) == "beatable"


@compiled_only
def test_an_enemy_is_bounced_on():
    gap = ["P.........G", "#....E....#", ".....#....."]
    hazard = sf.Tile(tag="hazard")  # the enemy stands on it, and the hero may not
    level = sf.from_text([row.replace(".#.", ".X.") for row in gap], roles={"X": hazard})
    assert [sf.check(level, enemies=it).verdict for it in (False, True)] == ["no_route", "beatable"]


def test_a_route_dodges_the_enemies():
    report = check(["......", "P..E.G", "######"], enemies=True)
    assert report.replay.settings["enemies"] and report.replay.run().deaths == 0
    assert "left out" not in str(report)


def test_no_route_names_the_hero_the_nearest_place_and_what_to_try():
    report = check(STEP, jump_height=10, abilities=["crouch"], coyote_time=0)
    assert report.suggestion is None and report.nearest[0] == 26
    for words in ("jumped 10 px", "coyote_time=0, Crouch", "--jump-height", "(column 1, row 1)", "--suggest"):
        assert words in str(report)
    assert "--goal" in str(check(["P.", "##"], **WEAK))


def test_it_suggests_the_least_jump():
    report = check(STEP, jump_height=10, suggest=True)
    assert (report.verdict, report.suggestion) == ("no_route", {"jump_height": 32})
    assert "--jump-height 32" in str(report)
    assert check(STEP, suggest=True).suggestion is None
    assert check(["####", "P.#G", "####"], suggest=True, **WEAK).suggestion is None


@compiled_only
def test_a_suggestion_fits_a_hero_of_ones_own():
    def hero(body):
        return sf.Platformer(body, jump_height=5, air_jumps=1)

    rows = ["..G", "..#", "..#", "P.#", "###"]
    suggestion = check(rows, hero=hero, suggest=True).suggestion
    assert suggestion["jump_height"] in (24, 28) and verdict(rows, hero=hero, **suggestion) == "beatable"


@pytest.mark.parametrize(
    ("given", "error", "words"),
    [
        ({"hero": lambda body: None}, TypeError, "return hero"),
        ({"hero": sf.SurfaceRunner}, TypeError, "check_game"),
        (
            {"hero": lambda body: sf.Platformer(sf.World().add(0, 0, 1, 1))},
            ValueError,
            "body that it is given",
        ),
        ({"hero": 3}, TypeError, "function"),
        ({"wall_jumps": True}, TypeError, "wall_jump,"),
        ({"goal": "up"}, ValueError, "top"),
        ({"goal": (1, 2, 3)}, TypeError, "rectangle"),
        ({"goal": "coins"}, ValueError, "has none"),
        ({"gravity": -1}, ValueError, "gravity"),
    ],
)
def test_a_bad_option_is_named(given, error, words):
    with pytest.raises(error, match=words):
        check(["PG", "##"], **given)


def test_the_stock_game_is_played_saved_and_searched_like_any_other():
    level = sf.from_text(["######", "Po.^.G", "######"])
    game = sf.StockGame(level, abilities=["dash"])
    start = game.snapshot()
    game.tick(sf.Input(x=1, action=True))
    assert game.hero.state == "dash"
    for _ in range(20):
        game.tick(sf.Input(x=1))
    assert (game.coins, game.deaths, game.outcome) == (1, 1, "playing")
    game.restore(start)
    assert (game.coins, game.deaths, game.world.tick) == (0, 0, 0)
    assert sf.check_game(lambda: sf.StockGame(level)).verdict == "no_route"
    for rows in (["#####", "kP.DG", "#####"], ["#####", "o.P.o", "#####"]):
        assert sf.check_game(lambda rows=rows: sf.StockGame(sf.from_text(rows))).verdict == "beatable"
    with pytest.raises(TypeError, match="snapshot"):
        game.restore(game.world.snapshot())


def test_a_route_may_use_the_shield_that_follows_a_death():
    report = check(["#####", "#E###", "#.###", "P...G", "#####"], enemies=True)
    assert report.verdict == "beatable" and report.replay.run().deaths == 1


def test_a_dash_from_the_spawn_does_not_pass_the_spike_that_has_just_killed():
    game = sf.StockGame(sf.from_text(["P^...G", "######"]), abilities=["dash"])
    while not game.deaths:
        game.tick(sf.Input(x=1))
    game.tick(sf.Input(x=1, action=True))
    assert game.deaths == 2


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_of_a_stock_game_plays_on_alike(duplicate):
    game = sf.StockGame(sf.from_text(["P.o.k.D.E.G", "###########"]), abilities=["dash"])
    twin, start = duplicate((game, game.snapshot()))
    for _ in range(100):
        game.tick(sf.Input(x=1))
        twin.tick(sf.Input(x=1))
    assert twin.world.checksum() == game.world.checksum() and twin.coins == game.coins == 1
    twin.restore(start)
    assert (twin.coins, game.coins) == (0, 1)
