"""Any level as a game, under the stock rules."""

from pathlib import Path
from typing import Any

from surefoot.abilities import Swing
from surefoot.api.body import Body
from surefoot.formats import plain
from surefoot.game.stock.game import Searchable
from surefoot.game.stock.rules import start_game
from surefoot.game.stock.settings import split_settings
from surefoot.game.stock.tagged import count_tagged
from surefoot.model.art import LayerArt
from surefoot.model.input import Input
from surefoot.model.level import Level, LevelObject
from surefoot.view.drawing.colors import FLAT_COLORS
from surefoot.view.drawing.pen import Pen
from surefoot.view.drawing.pictures import Pictures
from surefoot.view.level.motion import bodies_near
from surefoot.view.level.runs import sprites_of
from surefoot.view.play.scene import VIEW_ROWS, Scene

BLINK_TICKS = 5
HERO_HEIGHTS_IN_VIEW = 8
ON_THE_BUTTON = {"dash", "ground_pound", "swing", "wall_climb"}
ROPE_COLOR = (150, 92, 40)


class StockScene(Scene, Searchable):
    """The game that `surefoot play` makes of a level: coins, hazards, keys, doors, enemies and a goal.

    It is won at the goal, or in a level with none, by taking every coin.

    lives: how many deaths lose it. None is no limit.
    settings: those of `StockGame`, such as `jump_height`; `abilities`, a list of names such as "dash"; and
        `hero`, a function or a dict such as {"air_jumps": 1, "dash.distance": 64}.
    """

    def __init__(self, level: Level, *, lives: int | None = None, **settings: Any) -> None:
        if not isinstance(level, Level):
            raise TypeError(f"level must be a Level, not {level!r}; for a file, pass sf.load(path)")
        if lives is not None and lives < 1:
            raise ValueError(f"lives must be 1 or more, or None for no limit, not {lives}")
        self._game = game = start_game(level, *split_settings(settings))
        self._lives = lives
        self._coins = count_tagged(level, "coin")
        self._pictures = Pictures()
        self._sprites = {
            thing: self._pictures.usable(sprites_of(layer, thing))
            for layer in level.layers
            for thing in layer.objects
            if thing.role in ("spawn", "enemy")
        }
        # How far an enemy's picture can reach past its box, as that is fitted to the box's height.
        self._widest = max(
            (self._pictures.bounds(it[0])[2] for it in self._sprites.values() if it), default=0.0
        )
        self._hero_marker = next((thing for thing in self._sprites if thing.role == "spawn"), None)
        self.world, self.focus = game.world, game.hero.body
        self.view_height = max(VIEW_ROWS * level.tile_size[1], HERO_HEIGHTS_IN_VIEW * game.hero.body.height)
        if level._path and type(self).title == Scene.title:
            self.title = f"{Path(level._path).name} - {Scene.title}"
        if type(self).hint == Scene.hint and set(game.settings.abilities) & ON_THE_BUTTON:
            moves = [name.replace("_", " ") for name in game.settings.abilities if name in ON_THE_BUTTON]
            self.hint = f"{Scene.hint}    X: {', '.join(moves)}"
        self._update_status()

    def tick(self, held: Input) -> None:
        """Play one tick under the stock rules."""
        self._game.tick(held)
        self._update_status()

    def draw(self, pen: Pen) -> None:
        """Draw the enemies and the hero, with the level's own pictures of them if it has any."""
        game = self._game
        for body in bodies_near(self.world, [pen.camera.rect], self._widest):
            if body.tag == "enemy":
                self._draw_character(pen, body, body.data, "enemy", body.vx)
        for ability in game.hero.abilities:
            if isinstance(ability, Swing) and ability.anchor is not None:
                pen.line(self.colors.get("rope", ROPE_COLOR), [game.hero.body.draw_center, ability.anchor])
        if self.outcome != "playing" or game.safe_ticks // BLINK_TICKS % 2 == 0:
            self._draw_character(pen, game.hero.body, self._hero_marker, "spawn", game.hero.facing)

    def _draw_character(self, pen: Pen, body: Body, marker: object, role: str, facing: float) -> None:
        sprites = self._sprites.get(marker) if isinstance(marker, LevelObject) else ()
        if not sprites:
            pen.figure(self.colors.get(role, FLAT_COLORS[role]), body, facing)
            return
        x, y = body.draw_pos
        sprite = self._pictures.fitted(
            sprites[0], (x + body.width / 2, y + body.height), body.height, facing < 0
        )
        self._pictures.draw(pen.surface, pen.camera, sprite, LayerArt())

    def _update_status(self) -> None:
        game = self._game
        if game.is_complete():
            self.outcome = "won"
        elif self._lives is not None and game.deaths >= self._lives:
            self.outcome = "lost"
        room = game.level.room_at(game.hero.body.center) if game.level._rooms else None
        parts = [
            plain(room.name) if room else "",
            f"Coins {game.coins}/{self._coins}" if self._coins else "",
            f"Keys {game.keys}" if game.keys else "",
            f"Deaths {game.deaths}" if self._lives is None and game.deaths else "",
            f"Lives {self._lives - game.deaths}" if self._lives is not None else "",
            f"Time {self.world.tick / self.world.tick_rate:.1f}",
        ]
        self.status = "    ".join(part for part in parts if part)
