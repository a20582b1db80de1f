"""A top-down game: with `up=None` there is no gravity, and all is wall. Arrows walk; keep out of sight."""

import pygame

import surefoot as sf

LEVEL = """
########################
#.......#......o.......#
#.P..o..#..............#
#.......#...###..###...#
#...........#o.....#...#
#.......#...#......#.E.#
####.####...###..###...#
#.......#..............#
#.o.....#..E........o..#
#.......#..............#
########################
"""
WALK, SIGHT = 100, 70  # px/s, px


def sees(guard, hero):
    near = pygame.Vector2(guard.center).distance_to(hero.center) < SIGHT
    return near and guard.world.raycast(guard.center, hero.center) is None


def main():
    pygame.init()
    level = sf.from_text(LEVEL)
    world = sf.World(level)
    screen = pygame.display.set_mode(level.rect[2:], pygame.SCALED | pygame.RESIZABLE)
    hero = world.spawn(level.spawn, 10, 10, up=None)
    guards = [
        world.spawn(marker.feet, 12, 12, up=None, vx=40, vy=25, restitution=1)
        for marker in level.find("enemy")
    ]

    def rules(contacts):
        for contact in contacts:
            if contact.body is hero and contact.tag == "coin":
                world.remove(contact.target)
        if any(sees(guard, hero) for guard in guards):
            hero.teleport(feet=level.spawn)

    clock = pygame.time.Clock()
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        keys = pygame.key.get_pressed()
        way = pygame.Vector2(
            keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]
        )
        hero.vx, hero.vy = way.normalize() * WALK if way else way
        world.advance(clock.tick(120) / 1000, on_tick=rules)

        screen.fill("gray15")
        for guard in guards:
            pygame.draw.circle(screen, "gray25", guard.draw_center, SIGHT)
        coins = 0
        for target in world.query(*level.rect):
            if isinstance(target, sf.Body):
                pygame.draw.circle(screen, "skyblue" if target is hero else "tomato", target.draw_center, 6)
            elif target.tile.tag == "coin":
                pygame.draw.circle(screen, "gold", pygame.Rect(target.rect).center, 4)
                coins += 1
            else:
                screen.fill("slategray", target.rect)
        pygame.display.set_caption(f"Coins left: {coins}" if coins else "You win!")
        pygame.display.flip()


if __name__ == "__main__":
    main()
