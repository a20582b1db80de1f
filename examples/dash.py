"""An ability of your own, in a plain pygame loop. Arrows run, Space jumps and X dashes."""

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


class LevelDash(sf.Ability):
    """A level burst, once between landings. The hero keeps its jumps, slopes and ladders."""

    state, takes_over, slips = "dash", True, True
    charged = True

    def starts(self):
        self.charged = self.charged or self.hero.body.on_floor
        return self.pressed and self.charged

    def start(self):
        self.charged, self.time_left = False, 0.15

    def update(self, dt):
        self.time_left -= dt
        speed = 600 if self.time_left > 0 else self.hero.run_speed
        self.set_velocity(self.hero.facing * speed, 0)
        return self.time_left > 0


def main():
    pygame.init()
    level = sf.from_text(LEVEL)
    world = sf.World(level)
    screen = pygame.display.set_mode(level.rect[2:], pygame.SCALED | pygame.RESIZABLE)
    hero = sf.Platformer(world.spawn(level.spawn, 12, 14), jump_height=38)
    dash = LevelDash(hero)

    def rules(contacts):
        for contact in contacts:
            if contact.tag == "coin":
                world.remove(contact.target)
            elif contact.kind == "out":
                hero.body.teleport(feet=level.spawn)

    clock = pygame.time.Clock()
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        keys = pygame.key.get_pressed()
        hero.control(x=keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], jump=keys[pygame.K_SPACE])
        dash.control(keys[pygame.K_x])
        world.advance(clock.tick(120) / 1000, on_tick=rules)

        screen.fill("midnightblue")
        coins = 0
        for cell in world.query(*level.rect, ignore=hero.body):
            if cell.tile.tag == "coin":
                pygame.draw.circle(screen, "gold", pygame.Rect(cell.rect).center, 4)
                coins += 1
            else:
                screen.fill("slateblue", cell.rect)
        screen.fill("tomato" if dash.charged else "white", (*hero.body.draw_pos, 12, 14))
        pygame.display.set_caption(f"Coins left: {coins}" if coins else "You win!")
        pygame.display.flip()


if __name__ == "__main__":
    main()
