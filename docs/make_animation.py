"""Record the README's animation: the `course` demo, played by the script that its test uses. Needs Pillow."""

import sys
from pathlib import Path

import pygame
from PIL import Image

from surefoot.demos.course import Course
from surefoot.view.play.stage import Stage

HERE = Path(__file__).parent
SIZE = (640, 240)
SECONDS = 14
TICKS_A_FRAME = 3


def main():
    sys.path.insert(0, str(HERE.parent / "tests"))
    from support import players

    scene = Course()
    scene.view_height = 160
    stage, screen, script = Stage(scene, SIZE), pygame.Surface(SIZE), players.course(scene)
    stage._hud.draw = lambda *_: None
    frames = []
    for _ in range(SECONDS * 60 // TICKS_A_FRAME):
        stage.play(TICKS_A_FRAME / 60, lambda: next(script))
        stage.draw(screen)
        frames.append(Image.frombytes("RGB", SIZE, pygame.image.tobytes(screen, "RGB")))
    samples = frames[::10]
    sheet = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
    for number, frame in enumerate(samples):
        sheet.paste(frame, (0, SIZE[1] * number))
    palette = sheet.quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        HERE / "surefoot.gif", save_all=True, append_images=rest, duration=TICKS_A_FRAME * 1000 // 60, loop=0
    )


if __name__ == "__main__":
    main()
