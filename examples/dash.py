"""A mover of your own, with a dash. Arrows run, Space jumps and X dashes, once between landings."""

import pygame

import surefoot as sf

LEVEL = """
#..........................#
#..........................#
#..........................#
#..........................#
#..........................#
#.P...............o.....o..#
########.......#####..######
########.......#####..######
"""
RUN, JUMP, DASH = 120, 260, 600  # px/s
DASH_TICKS = 9


class Dasher(sf.Mover):
    """It runs and jumps by setting the body's speed, and dashes by calling `move()` itself."""

    def __init__(self, body):
        super().__init__(body)
        self.x, self.jump, self.dash = 0, False, False
        self.facing = 1
        self.reset()

    def reset(self):
        self.ticks_left, self.charged, self.manual = 0, True, False

    def update(self, dt):
        body = self.body
        if self.dash and self.charged and not self.ticks_left:
            self.ticks_left, self.charged = DASH_TICKS, False
        # While `manual` is true the world applies no gravity or velocity, so the dash is dead level.
        self.manual = self.ticks_left > 0
        if self.manual:
            body.vy = 0
            contacts = body.move(self.facing * DASH * dt, 0)
            blocked = any(contact.kind == "hit" for contact in contacts)
            self.ticks_left = 0 if blocked else self.ticks_left - 1
            return
        self.facing = self.x or self.facing
        body.vx = RUN * self.x
        if body.on_floor:
            self.charged = self.charged or not self.dash
            if self.jump:
                body.vy = -JUMP


def main():
    pygame.init()
    level = sf.from_text(LEVEL)
    world = sf.World(level)
    screen = pygame.display.set_mode(level.rect[2:], pygame.SCALED | pygame.RESIZABLE)
    hero = Dasher(world.spawn(level.spawn, 12, 14))

    def rules(contacts):
        for contact in contacts:
            if contact.tag == "coin":
                world.remove(contact.target)
            elif contact.kind == "out":
                hero.body.teleport(feet=level.spawn)

    clock = pygame.time.Clock()
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        keys = pygame.key.get_pressed()
        hero.x = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]
        hero.jump, hero.dash = keys[pygame.K_SPACE], keys[pygame.K_x]
        world.advance(clock.tick(120) / 1000, on_tick=rules)

        screen.fill("midnightblue")
        coins = 0
        for cell in world.query(*level.rect, ignore=hero.body):
            if cell.tile.tag == "coin":
                pygame.draw.circle(screen, "gold", pygame.Rect(cell.rect).center, 4)
                coins += 1
            else:
                screen.fill("slateblue", cell.rect)
        screen.fill("tomato" if hero.charged else "white", (*hero.body.draw_pos, 12, 14))
        pygame.display.set_caption(f"Coins left: {coins}" if coins else "You win!")
        pygame.display.flip()


if __name__ == "__main__":
    main()
