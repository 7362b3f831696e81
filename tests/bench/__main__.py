"""`python -m tests.bench NAME --json`. docs/performance.md has each one's method and figures."""

import argparse
import importlib
import json

NAMES = (
    "render",
    "routes",
    "turn",
    "roll",
    "load",
    "neighbours",
    "growth",
    "campaigns",
    "crash",
    "balance",
    "autopilots",
    "splits",
    "prix",
    "pit",
    "road",
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.bench")
    parser.add_argument("name", choices=NAMES)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args()
    figures = importlib.import_module(f"tests.bench.{options.name}").run()
    print(
        json.dumps(figures)
        if options.json
        else "\n".join(f"{key}: {value}" for key, value in figures.items())
    )
