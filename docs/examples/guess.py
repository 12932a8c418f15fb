import sys  # A guess rule: open the safest cell, and prefer a corner. The host makes every other move.
for word, *rest in map(str.split, sys.stdin):
    if word == "sapper": print("ready 2 odds certain", flush=True)
    if word == "over": print("ok", flush=True)
    if word == "game":
        width, height, mines = map(int, rest[0].split("x"))
        corners = {f"{x},{y}" for x in (0, width - 1) for y in (0, height - 1)}
    if word == "odds":
        risk = dict(zip(rest[1::2], map(float, rest[2::2])))
        print(min(risk, key=lambda cell: (risk[cell], cell not in corners)), flush=True)
