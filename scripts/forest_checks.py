#!/usr/bin/env python3
"""Measures the tables of docs/performance.md, or fits the constants to the NIST firs.

    forest_checks.py MEASURE checks
    forest_checks.py MEASURE chart NIST.csv > CHART.svg
    forest_checks.py MEASURE fit NIST.csv [NAME=VALUE...]

MEASURE is the program forest_measure. A fit starts from the given constants and varies only them.
"""

import argparse
import csv
import json
import math
import queue
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from forest_chart import Panel, render_svg

Constants = dict[str, float]
Outcome = dict[str, Any]


@dataclass(frozen=True)
class Fir:
    case: str
    title: str
    trial: str
    peak: float
    lost: float


MOIST_FIR = "fir mass=13.5 moisture=0.49 burnerSeconds=30"
FIRS = (
    Fir("2m_14pc", "2 m fir, 14% moisture", "fir", 0.41, 4.2),
    Fir("2m_49pc", "2 m fir, 49% moisture", MOIST_FIR, 0.20, 3.7),
)
TALL_FIR = (
    "fir height=4.5 crownHeight=4.2 crownWidth=2.9 mass=57.9 moisture=0.26 "
    "burnerWatts=130000 burnerSeconds=30"
)
REFINEMENTS = ("", "step=0.05", "cell=1.25")
LIVE_STAND = "stand width=50 length=30 moisture=1 litterMoisture=0.05 ignitionHeight=0"

CHECKS = {
    "Firs": [f"{fir.trial} seconds={seconds}" for seconds in (40, 90) for fir in FIRS],
    "Firs, half the step": [f"{fir.trial} step=0.0175" for fir in FIRS],
    "Firs, other cells": [f"{fir.trial} cell={cell}" for cell in (0.15, 0.2, 0.4) for fir in FIRS],
    "Firs, other seeds": [f"{fir.trial} seed={seed}" for seed in (2, 3) for fir in FIRS],
    "Tall fir": [f"{TALL_FIR} seed={seed}" for seed in (1, 2, 3)],
    "Firs, other moistures": [
        f"fir mass={8.5 * (1 + moisture):.1f} moisture={moisture} burnerSeconds=30 {burner}"
        for moisture in (0.3, 0.7, 1.0)
        for burner in ("", "burnerWatts=300000")
    ],
    "Slope, litter": [f"litter width=24 length=20 cell=2.5 slope={s}" for s in (0, 10, 20)],
    "Slope, stand": [f"stand width=70 slope={slope}" for slope in (0, 10, 20)],
    "Wind, also with half the step and cell": [
        f"stand width={60 + 8 * wind} firebrands=0 wind={wind} seed={seed} {refinement}"
        for wind in (0, 2, 4, 8, 12)
        for refinement in REFINEMENTS
        for seed in range(1, 11)
    ],
    # A spot fire makes the front jump, so compare `lit` after a fixed time instead of `speed`.
    "Wind, with firebrands": [
        f"stand width=240 seconds=60 wind={wind} seed={seed} {refinement}"
        for wind in (4, 8, 12)
        for refinement in REFINEMENTS
        for seed in range(1, 11)
    ],
    "Crowning": [f"crowning intensity={intensity}" for intensity in (476, 1347, 2475)],
    "Live foliage": [f"{LIVE_STAND} wind={wind}" for wind in (0, 4, 8)],
    "Firebrands": [
        f"spotting height={height} wind={wind}" for height in (11, 20) for wind in (4, 8, 12)
    ],
    "Moisture": [f"stand wind=8 moisture={moisture}" for moisture in (0.5, 1.0, 1.5)],
    "Firebreak": [
        f"stand width={80 + gap} wind=8 gap={gap} seconds=150 seed={seed}"
        for gap in (8, 25, 50, 100, 150)
        for seed in range(1, 31)
    ],
    "Wet band": [f"stand wind=8 wet={wet} seconds=150 firebrands=0" for wet in (5, 15, 25)],
    "Cover": [
        f"stand width=70 wind=2 cover={cover} seconds=2000" for cover in (0.3, 0.4, 0.5, 0.6, 0.7)
    ],
}


class TrialRunner:
    """A few copies of the program, which run trials side by side."""

    def __init__(self, program: Path, copies: int, extra: str) -> None:
        self.extra = extra
        self.pool = ThreadPoolExecutor(copies)
        self.idle: queue.Queue[subprocess.Popen[str]] = queue.Queue()
        for _ in range(copies):
            self.idle.put(
                subprocess.Popen(
                    [program.resolve()], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
                )
            )

    def run_one(self, trial: str) -> Outcome:
        process = self.idle.get()
        try:
            assert process.stdin and process.stdout
            print(trial, self.extra, file=process.stdin, flush=True)
            line = process.stdout.readline()
        finally:
            self.idle.put(process)
        if not line:
            raise SystemExit(f"this trial failed: {trial}")
        outcome: Outcome = json.loads(line)
        return outcome

    def run(self, trials: list[str]) -> list[Outcome]:
        return list(self.pool.map(self.run_one, trials))


def format_outcome(outcome: Outcome) -> str:
    return " ".join(f"{name}={value}" for name, value in outcome.items() if name != "rates")


def print_seed_means(trials: list[str], outcomes: list[Outcome]) -> None:
    """Prints the mean outcome of each group of trials that differ only in their seed."""
    groups: dict[str, list[Outcome]] = {}
    for trial, outcome in zip(trials, outcomes, strict=True):
        groups.setdefault(re.sub(r" seed=\d+", "", trial), []).append(outcome)
    for trial, group in groups.items():
        if len(group) > 1:
            names = [name for name in group[0] if name != "rates"]
            means = {name: round(fmean(outcome[name] for outcome in group), 3) for name in names}
            print(f"  Mean of {len(group)} seeds, {trial}: {format_outcome(means)}", flush=True)


def run_checks(runner: TrialRunner, only: str) -> None:
    started = {
        title: runner.pool.map(runner.run_one, trials)
        for title, trials in CHECKS.items()
        if only in title
    }
    for title, pending_outcomes in started.items():
        print(title)
        outcomes = list(pending_outcomes)
        for trial, outcome in zip(CHECKS[title], outcomes, strict=True):
            print(f"  {trial}: {format_outcome(outcome)}", flush=True)
        print_seed_means(CHECKS[title], outcomes)


def read_rows(data: Path) -> list[dict[str, str]]:
    with data.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def print_chart(runner: TrialRunner, data: Path) -> None:
    panels = []
    for fir, outcome in zip(FIRS, runner.run([fir.trial for fir in FIRS]), strict=True):
        ours = [(second + 0.5, rate) for second, rate in enumerate(outcome["rates"])]
        measured = [
            (float(row["time_s"]), float(row["mass_loss_rate_kg_s"]))
            for row in read_rows(data)
            if row["case"] == fir.case
        ]
        panels.append(Panel(fir.title, ours, measured))
    print(render_svg(panels), end="")


def format_constants(constants: Constants) -> str:
    return " ".join(f"{name}={value:.4g}" for name, value in constants.items())


def compute_residuals(fir: Fir, outcome: Outcome, rows: list[dict[str, str]]) -> list[float]:
    """Each point of the curve as a share of the peak; then the peak and the total, weighted."""
    rates = outcome["rates"]
    errors = []
    for row in rows:
        if row["case"] == fir.case:
            second, share = divmod(min(float(row["time_s"]) - 0.5, len(rates) - 1.001), 1)
            rate = rates[int(second)] * (1 - share) + rates[int(second) + 1] * share
            errors.append((rate - float(row["mass_loss_rate_kg_s"])) / fir.peak)
    return errors + [3 * (outcome["peak"] / fir.peak - 1), 3 * (outcome["lost"] / fir.lost - 1)]


def dot(one: list[float], other: list[float]) -> float:
    return sum(a * b for a, b in zip(one, other, strict=True))


def solve_damped_step(
    slopes: list[list[float]], errors: list[float], damping: float
) -> list[float]:
    """Levenberg and Marquardt's, by Gauss-Seidel sweeps."""
    step = [0.0] * len(slopes)
    for _ in range(200):
        for index, slope in enumerate(slopes):
            coupling = [dot(slope, other) for other in slopes]
            rest = dot(slope, errors) + dot(coupling, step) + damping * step[index]
            step[index] -= rest / (coupling[index] + damping)
    return [max(-0.6, min(0.6, change)) for change in step]


def fit_constants(runner: TrialRunner, data: Path, constants: Constants, rounds: int) -> None:
    delta = 0.08
    rows = read_rows(data)

    def evaluate(candidates: list[Constants]) -> list[tuple[list[float], list[Outcome]]]:
        outcomes = runner.run(
            [f"{f.trial} {format_constants(c)}" for c in candidates for f in FIRS]
        )
        pairs = [outcomes[first : first + 2] for first in range(0, len(outcomes), 2)]
        return [
            (
                [e for f, o in zip(FIRS, pair, strict=True) for e in compute_residuals(f, o, rows)],
                pair,
            )
            for pair in pairs
        ]

    errors, pair = evaluate([constants])[0]
    for _ in range(rounds):
        perturbed = evaluate([{**constants, n: v * math.exp(delta)} for n, v in constants.items()])
        slopes = [
            [(new - old) / delta for new, old in zip(e, errors, strict=True)] for e, _ in perturbed
        ]
        candidates = [
            {
                n: v * math.exp(change)
                for (n, v), change in zip(constants.items(), step, strict=True)
            }
            for step in (solve_damped_step(slopes, errors, damping) for damping in (0.1, 0.7, 5))
        ]
        for candidate, (new_errors, new_pair) in zip(candidates, evaluate(candidates), strict=True):
            if dot(new_errors, new_errors) < dot(errors, errors):
                constants, errors, pair = candidate, new_errors, new_pair
        print(
            f"{dot(errors, errors):.3f}",
            format_constants(constants),
            *map(format_outcome, pair),
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", type=Path)
    parser.add_argument("--copies", type=int, default=1, help="how many trials run at once")
    parser.add_argument("--fixed", default="", help="NAME=VALUE words for every trial")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("checks").add_argument("--only", default="", help="part of a title")
    commands.add_parser("chart").add_argument("data", type=Path)
    fitting = commands.add_parser("fit")
    fitting.add_argument("data", type=Path)
    fitting.add_argument("constants", nargs="+", metavar="NAME=VALUE")
    fitting.add_argument("--rounds", type=int, default=10)
    arguments = parser.parse_args()

    runner = TrialRunner(arguments.measure, arguments.copies, arguments.fixed)
    if arguments.command == "checks":
        run_checks(runner, arguments.only)
    elif arguments.command == "chart":
        print_chart(runner, arguments.data)
    else:
        start = {n: float(v) for n, v in (word.split("=") for word in arguments.constants)}
        fit_constants(runner, arguments.data, start, arguments.rounds)


if __name__ == "__main__":
    main()
