"""Draws the chart of docs/performance.md: our rates of mass loss beside measured ones."""

from dataclasses import dataclass

Points = list[tuple[float, float]]

PANEL_WIDTH = 420
LEFT = 60
BOTTOM = 270
PIXELS_PER_SECOND = 8.5
PIXELS_PER_RATE = 500
OURS = "#d9480f"
MEASURED = "#1c3d5a"


@dataclass(frozen=True)
class Panel:
    title: str
    ours: Points
    measured: Points


def to_pixel_x(seconds: float) -> float:
    return round(LEFT + seconds * PIXELS_PER_SECOND, 1)


def to_pixel_y(rate: float) -> float:
    return round(BOTTOM - rate * PIXELS_PER_RATE, 1)


def label(x: float, y: float, text: str, anchor: str = "middle", colour: str = "#333") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{text}</text>'


def render_panel(panel: Panel) -> list[str]:
    shapes = [
        label(to_pixel_x(20), 24, panel.title),
        label(to_pixel_x(20), BOTTOM + 38, "seconds"),
        label(LEFT - 8, 48, "kg/s", "end"),
        label(to_pixel_x(40), to_pixel_y(0.37), "line: Wildfire", "end", OURS),
        label(to_pixel_x(40), to_pixel_y(0.33), "dots: NIST", "end", MEASURED),
    ]
    for rate in (0, 0.1, 0.2, 0.3, 0.4):
        shapes.append(f'<path d="M{LEFT} {to_pixel_y(rate)}H{to_pixel_x(40)}" stroke="#ddd"/>')
        shapes.append(label(LEFT - 8, to_pixel_y(rate) + 4, str(rate), "end"))
    shapes += [
        label(to_pixel_x(seconds), BOTTOM + 18, str(seconds)) for seconds in range(0, 41, 10)
    ]
    line = " ".join(f"{to_pixel_x(seconds)},{to_pixel_y(rate)}" for seconds, rate in panel.ours)
    shapes.append(f'<polyline points="{line}" fill="none" stroke="{OURS}" stroke-width="2"/>')
    for seconds, rate in panel.measured:
        shapes.append(
            f'<circle cx="{to_pixel_x(seconds)}" cy="{to_pixel_y(rate)}" r="3.5" '
            f'fill="{MEASURED}"/>'
        )
    return shapes


def render_svg(panels: list[Panel]) -> str:
    size = f'width="{PANEL_WIDTH * len(panels)}" height="{BOTTOM + 50}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">',
        f'<rect {size} fill="#fff"/>',
    ]
    for index, panel in enumerate(panels):
        lines += [f'<g transform="translate({index * PANEL_WIDTH})">', *render_panel(panel), "</g>"]
    return "\n".join([*lines, "</svg>", ""])
