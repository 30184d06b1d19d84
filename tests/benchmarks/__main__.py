"""`make bench`: every benchmark, or those named, as Markdown tables."""

import sys
from importlib import import_module

BENCHMARKS = (
    "engine",
    "nord_battle",
    "memory",
    "tracker",
    "controls",
    "browser",
    "play",
    "table",
    "slow_loads",
    "live",
)


def target(figure):
    if figure.at_most is not None:
        return f"at most {figure.at_most:g}"
    return "" if figure.at_least is None else f"at least {figure.at_least:g}"


missed = 0
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n## {name}\n\n| Figure | Measured | Target | Detail |\n|---|---|---|---|")
    for figure in import_module(f"tests.benchmarks.{name}").run():
        measured = f"{float(f'{figure.value:.3g}'):g} {figure.unit}"
        verdict = "" if figure.is_met else " (**missed**)"
        print(
            f"| {figure.name} | {measured} | {target(figure)}{verdict} | {figure.detail} |",
            flush=True,
        )
        missed += not figure.is_met
sys.exit(f"\nTargets missed: {missed}" if missed else 0)
