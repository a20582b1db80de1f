"""A pygame game with no level file and its own physics, around `body.move()`. Arrows run, Space jumps."""

import pygame

import surefoot as sf

WALLS = [(0, 224, 480, 16), (0, 0, 8, 224), (472, 0, 8, 224), (270, 128, 70, 8), (380, 84, 70, 8)]
HILL = [(90, 224), (170, 180), (220, 180), (270, 224)]
COINS = [(60, 212), (190, 166), (300, 114), (410, 70)]
RUN, JUMP, GRAVITY = 140, 340, 900  # px/s, px/s, px/s²


class Block(pygame.sprite.Sprite):
    def __init__(self, rect, color, *groups):
        super().__init__(*groups)
        self.rect = pygame.Rect(rect)
        self.image = pygame.Surface(self.rect.size)
        self.image.fill(color)


class Player(Block):
    def __init__(self, world, *groups):
        super().__init__((24, 200, 12, 14), "navy", *groups)
        self.body = world.add(*self.rect)
        self.velocity = pygame.Vector2()

    def update(self, dt):
        keys = pygame.key.get_pressed()
        self.velocity.x = RUN * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
        self.velocity.y += GRAVITY * dt
        if keys[pygame.K_SPACE] and self.body.on_floor:
            self.velocity.y = -JUMP
        self.body.move(*self.velocity * dt)
        blocked = self.body.on_floor if self.velocity.y > 0 else self.body.on_ceiling
        if blocked:
            self.velocity.y = 0
        self.rect.topleft = self.body.x, self.body.y


def main():
    pygame.init()
    screen = pygame.display.set_mode((480, 240), pygame.SCALED | pygame.RESIZABLE)
    world = sf.World()
    sprites, coins = pygame.sprite.Group(), pygame.sprite.Group()
    world.add_shape(HILL)
    for wall in WALLS:
        world.add_shape(Block(wall, "seagreen", sprites).rect)
    for x, y in COINS:
        Block((x, y, 8, 8), "gold", sprites, coins)
    player = Player(world, sprites)

    clock = pygame.time.Clock()
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        sprites.update(min(clock.tick(60) / 1000, 0.05))
        pygame.sprite.spritecollide(player, coins, dokill=True)
        screen.fill("lightskyblue")
        pygame.draw.polygon(screen, "seagreen", HILL)
        sprites.draw(screen)
        pygame.display.set_caption(f"Coins left: {len(coins)}" if coins else "You win!")
        pygame.display.flip()


if __name__ == "__main__":
    main()
