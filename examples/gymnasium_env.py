"""A Gymnasium environment for any level, on `sf.StockGame` and `world.tag_grid`.

    pip install gymnasium
    python gymnasium_env.py

It checks the environment, tries random play, and then plays the route that `sf.check` finds.
"""

import gymnasium as gym
import numpy as np
from gymnasium.utils.env_checker import check_env

import surefoot as sf

LEVEL = """
..........o.........
.........===.....o..
.P...o.......E.....G
#######..#####^#####
"""
TAGS = ("solid", "one_way", "hazard", "coin", "goal", "ladder")  # an enemy is the next number after these
COLUMNS, ROWS = 15, 11  # in view, round the hero
ACTIONS = [sf.Input(x, y, jump) for jump in (False, True) for y in (0, -1, 1) for x in (0, -1, 1)]
FASTEST = 600  # px/s, for 16 px tiles
COIN, DEATH, WIN = 1.0, -1.0, 10.0


class PlatformEnv(gym.Env):
    """Each step holds one action for `repeat` ticks. An episode ends at the goal or at a death."""

    metadata = {"render_modes": ["ansi"], "render_fps": 15}  # noqa: RUF012

    def __init__(self, level, *, repeat=4, most_ticks=3600, render_mode=None, **settings):
        self.game = sf.StockGame(level, **settings)
        self.start = self.game.snapshot()  # restoring this is far quicker than making the game again
        self.repeat, self.most_ticks, self.render_mode = repeat, most_ticks, render_mode
        self.action_space = gym.spaces.Discrete(len(ACTIONS))
        self.observation_space = gym.spaces.Dict(
            tiles=gym.spaces.Box(0, len(TAGS) + 1, (ROWS, COLUMNS), np.uint8),
            hero=gym.spaces.Box(-1, 1, (5,), np.float32),
        )

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.game.restore(self.start)
        return self.observe(), {}

    def step(self, action):
        game, coins = self.game, self.game.coins
        for _ in range(self.repeat):
            game.tick(ACTIONS[action])
            if game.deaths or game.outcome == "won":
                break
        has_won, has_died = game.outcome == "won", game.deaths > 0
        reward = COIN * (game.coins - coins) + DEATH * has_died + WIN * has_won
        is_late = game.world.tick >= self.most_ticks
        return self.observe(), reward, has_won or has_died, is_late, {"coins": game.coins, "won": has_won}

    def observe(self):
        """The tiles and enemies in view; and the hero's place in its cell, its speed, and whether it stands."""
        world, body = self.game.world, self.game.focus
        (column, row), within = np.divmod(body.center, world.tile_size)
        left, top = int(column) - COLUMNS // 2, int(row) - ROWS // 2
        tiles = np.array(world.tag_grid(left, top, COLUMNS, ROWS, TAGS))
        for other in world.bodies:
            x, y = np.floor_divide(other.center, world.tile_size).astype(int) - (left, top)
            if other.tag == "enemy" and 0 <= x < COLUMNS and 0 <= y < ROWS:
                tiles[y, x] = len(TAGS) + 1
        speed = np.array([body.vx, body.vy]) / (FASTEST * world.tile_size[1] / 16)
        hero = np.clip([*within / world.tile_size, *speed, body.on_floor], -1, 1)
        return {"tiles": tiles, "hero": hero.astype(np.float32)}

    def render(self):
        if self.render_mode == "ansi":
            rows = [[".#=^oGHE"[code] for code in row] for row in self.observe()["tiles"]]
            rows[ROWS // 2][COLUMNS // 2] = "P"
            return "\n".join("".join(row) for row in rows)
        return None


def play(env, actions):
    env.reset()
    total = 0.0
    for action in actions:
        _, reward, is_over, is_late, _ = env.step(action)
        total += reward
        if is_over or is_late:
            break
    return total


def main():
    level = sf.from_text(LEVEL)
    gym.register("Surefoot-v0", PlatformEnv, kwargs={"level": level})
    env = gym.make("Surefoot-v0", render_mode="ansi")
    check_env(env.unwrapped)
    env.reset()
    print(env.render())

    env.action_space.seed(1)
    scores = [play(env, iter(env.action_space.sample, None)) for _ in range(10)]
    print(f"Random play scores {np.mean(scores):.1f} on average.")

    route = sf.check(level, enemies=True).replay.inputs
    print(f"The checker's route scores {play(PlatformEnv(level, repeat=1), map(ACTIONS.index, route)):.1f}.")


if __name__ == "__main__":
    main()
