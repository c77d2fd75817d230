"""Clip art, words and photographs. They are loaded on first use."""

import functools
import os
import random
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

ICON_SIDE = 56
PHOTO_SIDE = 640

# Code points of emoji.
ICONS = {
    "actor": [
        *range(0x1F400, 0x1F43F),
        *range(0x1F600, 0x1F620),
        *range(0x1F680, 0x1F6A0),
        *range(0x1F980, 0x1F9A0),
        *range(0x1F466, 0x1F480),
        *map(ord, "🤖🏃🚶⚽"),
    ],
    "prize": [*range(0x1F345, 0x1F384), *range(0x1F3E0, 0x1F3F1), *map(ord, "🏁🏆🚩🚪💎💰🧀⭐🎯👑🔑🦴🥕📦🌀🕳🌟")],
    "scenery": [*range(0x1F330, 0x1F344), *map(ord, "🧱🪨📦🗿⛰🔥🧊🌊🪵🛢")],
    "other": [
        *range(0x1F3A0, 0x1F3C0),
        *range(0x1F4A0, 0x1F4FC),
        *range(0x1F526, 0x1F52F),
        *range(0x2600, 0x2615),
    ],
}
LETTERS = {"start": "SSSsAP", "goal": "EEFGBeXT"}
WORDS = {
    "start": "Start Start START START start In IN Enter ENTER Entrance Begin Inicio Départ".split(),
    "goal": "End END end Finish FINISH finish Goal GOAL Exit EXIT Out OUT Salida Ziel Fin".split(),
    "digits": [str(number) for number in (*range(30), 40, 50, 64, 75, 100, 128, 150, 200, 400)],
    "room": "Bedroom,Kitchen,Hall,Office,BATH,Living room,LOBBY,Store,4.0 x 3.1,WC,201".split(","),
    "prose": (
        "Maze,Help the mouse find the cheese,Name: ________,Level 3,Score: 120,Generate,Solve,"
        "Reset,File  Edit  View  Help,Find your way through the maze!,© 2019 www.example.com,"
        "Time 00:42,Dijkstra's algorithm,A* Search,Clear Board,Start Node,Target Node,Wall,"
        "Visited,pygame window,20 by 20 orthogonal maze,Hard Mazes Book 4,Figure 1,Moves: 0,"
        "the quick brown fox jumps over the lazy dog,LABYRINTH,Width,Height,Speed,"
        "int main(void) { return 0; },stock photo"
    ).split(","),
}
FACES = (
    "DejaVuSans DejaVuSans-Bold DejaVuSansMono LiberationSans-Regular LiberationSerif-Regular "
    "LiberationSerif-Bold ComicNeue-Bold Humor-Sans dkg"
).split()


@functools.cache
def font(face: str, size: int) -> ImageFont.FreeTypeFont:
    paths = sorted(Path("/usr/share/fonts").rglob(f"{face}*.[ot]tf"), key=lambda p: len(p.name))
    if not paths:
        raise SystemExit(f"the font {face} is missing; train/README.md lists the packages")
    return ImageFont.truetype(str(paths[0]), size)


@functools.cache
def lettering(text: str, face: str) -> np.ndarray:
    image = Image.new("L", (1100, 80))
    ImageDraw.Draw(image).text((10, 10), text, font=font(face, 36), fill=255)
    return np.asarray(image.crop(image.getbbox()))


def word(kind: str) -> np.ndarray:
    """A mask of one of the WORDS."""
    return lettering(random.choice(WORDS[kind]), random.choice(FACES))


def letter(role: str) -> np.ndarray:
    return lettering(random.choice(LETTERS[role]), random.choice(FACES))


@functools.cache
def icons(kind: str, coloured: bool) -> list[np.ndarray]:
    """RGBA pictures, or masks if they are not coloured."""
    face, found = font("NotoColorEmoji" if coloured else "Symbola", 109), []
    for code in ICONS[kind]:
        image = Image.new("RGBA", (200, 200))
        ImageDraw.Draw(image).text((20, 20), chr(code), "black", face, embedded_color=coloured)
        if box := image.getbbox():
            art = np.asarray(image.crop(box).resize((ICON_SIDE, ICON_SIDE), Image.LANCZOS))
            found.append(art if coloured else art[..., 3])
    return found


@functools.cache
def photos() -> list[np.ndarray]:
    """The pictures in the folder that PHOTOS names. None of them may show a maze."""
    found = []
    for path in sorted(Path(os.environ["PHOTOS"]).iterdir()):
        image = cv2.imread(str(path))[..., ::-1]
        scale = PHOTO_SIDE / min(image.shape[:2])
        found.append(cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    return found
