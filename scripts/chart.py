#!/usr/bin/env python3
"""Draws docs/media/performance.svg from the tables of ticks in docs/performance.md.

It needs Matplotlib, which Debian has as python3-matplotlib.
"""

import re
from dataclasses import dataclass
from pathlib import Path

import matplotlib

matplotlib.use("svg")
from matplotlib import pyplot
from matplotlib.axes import Axes

DOCS = Path(__file__).resolve().parent.parent / "docs"
MICROSECONDS = {"us": 1, "ms": 1_000, "s": 1_000_000}
MARKS = {
    "Floor": {"color": "#57606a", "marker": "|", "s": 130, "linewidths": 2},
    "Baseline": {"color": "#8fa9c4", "marker": "o", "s": 45},
    "Tick": {"color": "#e4572e", "marker": "o", "s": 45},
}


@dataclass
class Table:
    heading: str
    rows: list[dict[str, str]]


def split_cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.strip("|").split("|")]


def read_tables(page: str) -> list[Table]:
    """Those that have a column for each mark, with the heading above them."""
    tables = []
    heading = ""
    for paragraph in page.split("\n\n"):
        lines = paragraph.splitlines()
        if paragraph.startswith("#"):
            heading = paragraph.lstrip("# ")
        elif paragraph.startswith("|") and set(MARKS) <= set(split_cells(lines[0])):
            rows = [
                dict(zip(split_cells(lines[0]), split_cells(line), strict=True))
                for line in lines[2:]
            ]
            tables.append(Table(heading, rows))
    return tables


def parse_microseconds(cell: str) -> float | None:
    match = re.fullmatch(r"([\d.]+) (us|ms|s)", cell)
    return float(match[1]) * MICROSECONDS[match[2]] if match else None


def draw(axes: Axes, table: Table) -> None:
    for index, row in enumerate(table.rows):
        times = {name: time for name in MARKS if (time := parse_microseconds(row[name]))}
        axes.hlines(index, min(times.values()), max(times.values()), color="#d0d7de", zorder=1)
        for name, time in times.items():
            axes.scatter(time, index, label=name, zorder=2, **MARKS[name])

    labels = [f"{row['Workload'].replace('`', '')}  {row['Size']}" for row in table.rows]
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(lambda us, _: f"{us:g} us" if us < 1000 else f"{us / 1000:g} ms")
    axes.grid(axis="x", color="#eaeef2")
    axes.set_axisbelow(True)
    axes.tick_params(which="both", length=0)
    axes.spines[:].set_visible(False)
    axes.set_title(table.heading, loc="left", fontweight="bold")


def main() -> None:
    tables = read_tables((DOCS / "performance.md").read_text(encoding="utf-8"))
    heights = [len(table.rows) + 2 for table in tables]
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "wildfire", "font.size": 9})
    figure, panels = pyplot.subplots(
        len(tables), figsize=(9, 0.24 * sum(heights)), height_ratios=heights, layout="constrained"
    )
    for axes, table in zip(panels, tables, strict=True):
        draw(axes, table)

    handles, names = panels[0].get_legend_handles_labels()
    by_name = dict(zip(names, handles, strict=True))
    panels[0].legend(
        [by_name[name] for name in MARKS],
        ["Floor", "Baseline", "Wildfire"],
        ncols=len(MARKS),
        frameon=False,
        loc="lower right",
        bbox_to_anchor=(1, 0.98),
    )
    figure.savefig(DOCS / "media" / "performance.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
