"""Draw the figures from the library's numbers: python3 -m worked_examples.figures"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from purenb import Beta, bayes, bernoulli_mle

BLUE, ORANGE, GREY, BLACK = "#0b62a4", "#c2570c", "#6b6b6b", "#1a1a1a"

Point = tuple[float, float]


def coin() -> Iterator[str]:
    """Prior, likelihood and posterior for 7 heads in 10."""
    prior = Beta(5, 5)
    posterior = prior.update(7, 3)
    likelihood = Beta(1, 1).update(7, 3)  # L(p), scaled to have area 1 like the others.

    def at(p: Fraction, density: Fraction | float) -> Point:
        return 60 + 560 * float(p), 300 - 68 * float(density)

    yield line([(60, 20), (60, 300), (620, 300)], BLACK, 1)
    for tenths in range(11):
        yield text((60 + 56 * tenths, 318), f"{tenths / 10:g}")
    for density in range(5):
        yield text((46, 305 - 68 * density), str(density))
    yield text((340, 344), "p, the chance of heads")
    yield text((70, 30), "density", anchor="start")

    grid = [Fraction(i, 100) for i in range(101)]
    curves = [
        (prior, f"prior, {prior}", GREY),
        (likelihood, "likelihood, scaled to area 1", ORANGE),
        (posterior, f"posterior, {posterior}", BLUE),
    ]
    for row, (curve, name, colour) in enumerate(curves):
        yield line([at(p, curve.pdf(p)) for p in grid], colour, 2.5)
        yield line([(80, 65 + 22 * row), (104, 65 + 22 * row)], colour, 2.5)
        yield text((112, 70 + 22 * row), name, colour, anchor="start")

    peaks = [
        (likelihood, "MLE", bernoulli_mle(7, 3), ORANGE),
        (posterior, "MAP", posterior.mode, BLUE),
    ]
    for curve, name, p, colour in peaks:
        x, y = at(p, curve.pdf(p))
        yield line([(x, y), at(p, 0)], colour, 1.2, dashes="4 4")
        yield text((x + 4, y - 10), f"{name} = {p}", colour, anchor="start")


def disease() -> Iterator[str]:
    """The disease test as a tree of 10,000 people."""
    test = bayes({"ill": "1%", "healthy": "99%"}, {"ill": "99%", "healthy": "1%"})
    people = 10_000
    yield text((320, 34), f"{people:,} people")
    for case, x in (("ill", 160), ("healthy", 480)):
        group, positive = people * test.prior[case], people * Fraction(test.scores[case])
        inwards = 80 if x < 320 else -80
        yield from branch((320, 44), (x, 120), test.prior[case], f"{int(group):,} {case}", BLACK)
        leaves = [
            (x + inwards, positive, "positive", ORANGE),
            (x - inwards, group - positive, "negative", GREY),
        ]
        for leaf, count, result, colour in leaves:
            name = f"{int(count):,} {result}"
            yield from branch((x, 130), (leaf, 220), count / group, name, colour)

    assert test.posterior is not None
    true, positives = people * test.scores["ill"], people * test.evidence
    yield line([(190, 232), (190, 246), (450, 246), (450, 232)], ORANGE, 1.5)
    yield text((320, 270), f"{positives} test positive, and {true} of them are ill", ORANGE)
    yield text((320, 296), f"P(ill | positive) = {true}/{positives} = {test.posterior['ill']}")


def branch(start: Point, end: Point, chance: Fraction, name: str, colour: str) -> Iterator[str]:
    """A line with its probability beside it, and a name at its end."""
    (x0, y0), (x1, y1) = start, end
    yield line([start, (x1, y1 - 18)], colour, 1.5)
    yield text(((x0 + x1) / 2 + (24 if x1 > x0 else -24), (y0 + y1) / 2 - 14), f"{chance * 100}%")
    yield text(end, name, colour)


def line(points: list[Point], colour: str, width: float, dashes: str = "none") -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    style = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"'
    return f'<polyline points="{path}" {style}/>'


def text(place: Point, words: str, colour: str = BLACK, anchor: str = "middle") -> str:
    x, y = place
    return f'<text x="{x:.1f}" y="{y:.1f}" fill="{colour}" text-anchor="{anchor}">{words}</text>'


def svg(height: int, shapes: Iterator[str]) -> str:
    size = f'width="640" height="{height}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 640 {height}"',
            '     font-family="sans-serif" font-size="14">',
            f'<rect {size} fill="white"/>',  # So that it can be read on a dark page too.
            *shapes,
            "</svg>\n",
        ]
    )


def figures() -> dict[Path, str]:
    """Each file, with what it should hold."""
    here = Path(__file__).parent
    return {here / "coin.svg": svg(360, coin()), here / "disease.svg": svg(316, disease())}


if __name__ == "__main__":
    for file, drawing in figures().items():
        file.write_bytes(drawing.encode())
