"""An Arcade game. Arrows run and Space jumps.

Arcade's y points up and Surefoot's points down, so `y_up` turns each point over as it is drawn.
"""

import arcade

import surefoot as sf

LEVEL = """
#..................#
#..............o...#
#.............===..#
#.........o........#
#........===.......#
#..................#
#.P..o..........#..#
########..##########
"""
TILE = 40  # px; gravity, speeds and jumps scale with it


class Game(arcade.Window):
    def __init__(self):
        self.level = sf.from_text(LEVEL, tile_size=TILE)
        super().__init__(self.level.columns * TILE, self.level.rows * TILE)
        self.background_color = arcade.color.SKY_BLUE
        self.world = sf.World(self.level)
        self.sprites, self.coins, self.held = arcade.SpriteList(), {}, set()
        for cell in self.world.query(*self.level.rect):
            x, y, width, height = cell.rect
            if cell.tile.tag == "coin":
                sprite = self.coins[cell] = arcade.SpriteCircle(TILE // 4, arcade.color.GOLD)
            else:
                height = height / 4 if cell.tile.one_way else height
                sprite = arcade.SpriteSolidColor(int(width), int(height), color=arcade.csscolor.SEA_GREEN)
            sprite.position = self.y_up(x + width / 2, y + height / 2)
            self.sprites.append(sprite)
        self.hero = sf.Platformer(self.world.spawn(self.level.spawn, 30, 36))
        self.hero_sprite = arcade.SpriteSolidColor(30, 36, color=arcade.color.NAVY_BLUE)
        self.sprites.append(self.hero_sprite)

    def y_up(self, x, y):
        return x, self.level.rows * TILE - y

    def on_key_press(self, key, modifiers):
        self.held.add(key)

    def on_key_release(self, key, modifiers):
        self.held.discard(key)

    def on_update(self, delta_time):
        x = (arcade.key.RIGHT in self.held) - (arcade.key.LEFT in self.held)
        self.hero.control(x, y=arcade.key.DOWN in self.held, jump=arcade.key.SPACE in self.held)
        self.world.advance(delta_time, on_tick=self.rules)
        self.hero_sprite.position = self.y_up(*self.hero.body.draw_center)
        self.set_caption(f"Coins left: {len(self.coins)}" if self.coins else "You win!")

    def rules(self, contacts):
        for contact in contacts:
            if contact.tag == "coin" and contact.kind == "enter":
                self.world.remove(contact.target)
                self.coins.pop(contact.target).remove_from_sprite_lists()
            elif contact.kind == "out":
                self.hero.body.teleport(feet=self.level.spawn)

    def on_draw(self):
        self.clear()
        self.sprites.draw()


if __name__ == "__main__":
    Game()
    arcade.run()
