"""Runs an example with scripted keys and no waiting, and prints its window's last title.

    python play_example.py EXAMPLE.py "right:30 right+space:10 :5" [SCREENSHOT.png]

Each word of the script is the keys to hold, and for how many frames of 1/60 s.
"""

import runpy
import sys
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace


def frames(script):
    for word in script.split():
        keys, count = word.split(":")
        yield from [keys.split("+") if keys else []] * int(count)


def drive_pygame(script, screenshot):
    import pygame

    held, remaining = defaultdict(bool), frames(script)

    def flip():
        keys = next(remaining, None)
        held.clear()
        held.update({pygame.key.key_code(key): True for key in keys or ()})
        if keys is None:
            print(pygame.display.get_caption()[0])
            if screenshot:
                pygame.image.save(pygame.display.get_surface(), screenshot)
            pygame.event.post(pygame.event.Event(pygame.QUIT))

    pygame.display.flip = flip
    pygame.key.get_pressed = lambda: held
    pygame.time.Clock = lambda: SimpleNamespace(tick=lambda rate=0: 1000 / 60)


def drive_arcade(script, screenshot):
    import arcade

    titles = []  # a headless window keeps none
    arcade.Window.set_caption = lambda window, title: titles.append(title)

    def run():
        window, held = arcade.get_window(), set()
        for names in frames(script):
            keys = {getattr(arcade.key, name.upper()) for name in names}
            for key in keys - held:
                window.on_key_press(key, 0)
            for key in held - keys:
                window.on_key_release(key, 0)
            held = keys
            window.on_update(1 / 60)
        window.on_draw()
        print(titles[-1])
        if screenshot:
            arcade.get_image().save(screenshot)
        window.draw(1 / 60)  # as the real loop does, with the swap of buffers

    arcade.run = run


def main(example, script, screenshot=None):
    source = Path(example).read_text(encoding="utf-8")
    if "import arcade" in source:
        drive_arcade(script, screenshot)
    elif "import pygame" in source:
        drive_pygame(script, screenshot)
    sys.argv = [example]
    runpy.run_path(example, run_name="__main__")


if __name__ == "__main__":
    main(*sys.argv[1:])
