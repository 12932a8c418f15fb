"""A Minesweeper bot. Try it: solve --solver 'exec:python3 bot.py' --difficulty beginner"""
import sys


def choose(rows):
    """Return the cells that one number proves safe, or else one guess."""
    hidden = {(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "H"}
    clues = [
        (int(c), hidden & {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)})
        for y, row in enumerate(rows) for x, c in enumerate(row) if c not in "H0"
    ]
    mines = {cell for number, around in clues if len(around) == number for cell in around}
    safe = {cell for number, around in clues if len(around & mines) == number for cell in around}
    return sorted(safe - mines) or [min(hidden - mines)]


for line in sys.stdin:
    word, *rest = line.split()
    if word == "sapper":
        print("ready 1", flush=True)
    elif word == "game":
        width, height, total = map(int, rest[0].split("x"))
    elif word == "position":
        rows = [next(sys.stdin).strip() for _ in range(height)]
        print(*(f"{x},{y}" for x, y in choose(rows)), flush=True)
    elif word == "over":
        print("ok", flush=True)
