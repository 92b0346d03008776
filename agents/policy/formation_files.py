"""Formation files: our own TOML, and the league's two `.conf` formats."""

import json
import tomllib
from pathlib import Path

from touchline.agents.policy.documents import (
    blaming,
    items,
    number,
    point,
    points,
    read_text,
    table,
)
from touchline.agents.policy.sheet import Point, Sample, SheetError, check_samples
from touchline.runtime.game.pitch import HALF_LENGTH, HALF_WIDTH, MARGIN, TEAM_SIZE

FORMAT_VERSION = 1
UNUMS = range(1, TEAM_SIZE + 1)
LEAGUE_METHODS = ("delaunaytriangulation", "static")


def load_formation(path: Path) -> tuple[Sample, ...]:
    with blaming(path):
        content = read_text(path)
        if path.suffix.lower() == ".toml":
            samples = _from_toml(content)
        else:
            lines = [line.strip() for line in content.splitlines()]
            lines = [line for line in lines if line and not line.startswith(("#", "//"))]
            in_json = bool(lines) and lines[0].startswith("{")
            samples = _from_league_json("\n".join(lines)) if in_json else _from_league_text(lines)
        check_samples("sample", samples)
    return tuple(samples)


def check_version(document: dict[str, object]) -> None:
    if document.get("version", FORMAT_VERSION) != FORMAT_VERSION:
        found = document["version"]
        raise SheetError(
            "version", f"{found!r} is not one that this release reads ({FORMAT_VERSION})"
        )


def _from_toml(content: str) -> list[Sample]:
    document = table("", tomllib.loads(content), ("version", "mirror", "sample"))
    check_version(document)
    samples = []
    for index, entry in enumerate(items("sample", document.get("sample", [])), start=1):
        key = f"sample {index}"
        fields = table(key, entry, ("ball", "players"))
        ball = point(f"{key}, ball", fields.get("ball"))
        samples.append(Sample(ball, points(f"{key}, players", fields.get("players"))))
    check_samples("sample", samples)
    if "mirror" not in document:
        return samples
    partners = items("mirror", document["mirror"])
    if sorted(number("mirror", unum) for unum in partners) != list(UNUMS):
        raise SheetError("mirror", f"must list each number from 1 to {TEAM_SIZE} once")
    return samples + [
        Sample(_flipped(each.ball), tuple(_flipped(each.players[int(n) - 1]) for n in partners))
        for each in samples
        if each.ball[1] != 0.0
    ]


def _flipped(place: Point) -> Point:
    return place[0], -place[1]


def _league_place(x: object, y: object) -> Point:
    """The league's editor lets players stand just outside the lines; ours stop on them."""
    across, down = number("x", x), number("y", y)
    if abs(across) > HALF_LENGTH + MARGIN or abs(down) > HALF_WIDTH + MARGIN:
        return across, down
    return max(-HALF_LENGTH, min(across, HALF_LENGTH)), max(-HALF_WIDTH, min(down, HALF_WIDTH))


def _check_method(method: object) -> None:
    if str(method).lower() not in LEAGUE_METHODS:
        raise SheetError("method", f"{method!r} is neither DelaunayTriangulation nor Static")


def _from_league_json(content: str) -> list[Sample]:
    document = json.loads(content)
    _check_method(document.get("method"))
    samples = []
    for index, entry in enumerate(items("data", document.get("data")), start=1):
        try:
            ball = number("x", entry["ball"]["x"]), number("y", entry["ball"]["y"])
            places = [_league_place(entry[str(unum)]["x"], entry[str(unum)]["y"]) for unum in UNUMS]
        except (KeyError, TypeError) as error:
            problem = f"needs an x and a y for the ball and for players 1 to {TEAM_SIZE}"
            raise SheetError(f"data {index}", problem) from error
        samples.append(Sample(ball, tuple(places)))
    return samples


def _from_league_text(lines: list[str]) -> list[Sample]:
    """A `Formation METHOD` line; then each `Ball X Y` line starts a sample of `UNUM X Y` lines.

    A static formation has no ball, and a role's name after each number.
    """
    rows = [line.lower().split() for line in lines]
    if not rows or rows[0][0] != "formation" or len(rows[0]) < 2:
        raise ValueError("is not a formation file: it starts with neither { nor Formation")
    _check_method(rows[0][1])
    static = rows[0][1] == "static"
    found: list[tuple[Point, list[Point]]] = [((0.0, 0.0), [])] if static else []
    for row in rows[1:]:
        if row[0] == "ball" and len(row) == 3:
            found.append(((float(row[1]), float(row[2])), []))
        elif found and row[0].isdecimal() and len(row) == (4 if static else 3):
            if int(row[0]) != len(found[-1][1]) + 1:
                raise SheetError(f"sample {len(found)}", f"player {row[0]} is out of order")
            found[-1][1].append(_league_place(float(row[-2]), float(row[-1])))
    return [Sample(ball, tuple(places)) for ball, places in found]
