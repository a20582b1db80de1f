"""A pygame game with sprites and groups. Arrows run, Space jumps; collect the coins and stomp the enemies."""

import pygame

import surefoot as sf

LEVEL = r"""
#............................#
#............................#
#.....................o.o....#
#....................=====...#
#............................#
#..............o.o...........#
#.............=====..........#
#........o...................#
#......./#\...........####...#
#.P..o./###\...E......####.E.#
##############################
"""


class Actor(pygame.sprite.Sprite):
    """A sprite that follows a body. The body's `data` leads back to it."""

    def __init__(self, body, color, *groups):
        super().__init__(*groups)
        self.body, body.data = body, self
        self.image = pygame.Surface((body.width, body.height), pygame.SRCALPHA)
        self.rect = self.image.get_rect()
        pygame.draw.rect(self.image, color, self.rect, border_radius=4)

    def update(self):
        self.rect.topleft = self.body.draw_pos

    def kill(self):
        self.body.world.remove(self.body)
        super().kill()


def paint(size, cells):
    """The terrain never changes, so it is drawn once."""
    picture = pygame.Surface(size)
    picture.fill("lightskyblue")
    for cell in cells:
        x, y, width, height = cell.rect
        if cell.tile.shape:
            pygame.draw.polygon(
                picture, "seagreen", [(x + u * width, y + v * height) for u, v in cell.tile.shape]
            )
        else:
            picture.fill("seagreen", (x, y, width, 4 if cell.tile.one_way else height))
    return picture


def main():
    pygame.init()
    level = sf.from_text(LEVEL)
    world = sf.World(level)
    screen = pygame.display.set_mode(level.rect[2:], pygame.SCALED | pygame.RESIZABLE)
    actors, coins = pygame.sprite.Group(), pygame.sprite.Group()
    cells = world.query(*level.rect)
    background = paint(screen.get_size(), [cell for cell in cells if cell.tile.solid])
    for cell in cells:
        if cell.tile.tag == "coin":  # swap the tile for a sprite
            world.remove(cell)
            x, y, _, _ = cell.rect
            Actor(world.add(x + 4, y + 4, 8, 8, tag="coin", gravity_scale=0), "gold", actors, coins)
    for marker in level.find("enemy"):
        sf.Patrol(Actor(world.spawn(marker.feet, 14, 12, tag="enemy"), "firebrick", actors).body)
    hero = sf.Platformer(Actor(world.spawn(level.spawn, 12, 14), "navy", actors).body, jump_height=68)

    def rules(contacts):
        for contact in contacts:
            if contact.body is not hero.body or contact.kind != "enter":
                continue
            if contact.tag == "coin":
                contact.target.data.kill()
            elif contact.tag == "enemy" and contact.from_above:
                contact.target.data.kill()
                hero.launch(30)
            elif contact.tag == "enemy":
                hero.body.teleport(feet=level.spawn)
                return

    clock = pygame.time.Clock()
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        keys = pygame.key.get_pressed()
        hero.control(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN], keys[pygame.K_SPACE])
        world.advance(clock.tick(120) / 1000, on_tick=rules)
        actors.update()
        screen.blit(background, (0, 0))
        actors.draw(screen)
        pygame.display.set_caption(f"Coins left: {len(coins)}" if coins else "You win!")
        pygame.display.flip()


if __name__ == "__main__":
    main()
