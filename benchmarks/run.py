"""Makes the tables and figures in docs/: `python benchmarks/run.py DATA [NAME ...]`."""

import argparse
import importlib
from pathlib import Path

NAMES = [
    "wic_ita",
    "usage_graphs",
    "lscdiscovery",
    "deepmistake",
    "deepmistake_variations",
    "speed",
    "screening",
    "screening_part",
    "screening_loss",
    "throughput",
    "small_runs",
    "scaling",
    "precision",
    "corpora",
    "counts",
    "adapter",
    "adapter_test",
    "yes_no",
    "measures",
    "clusterers",
    "significance",
    "trends",
    "decades",
    "names",
    "kinds",
    "discovery",
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of data sets that docs/data.md describes")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(NAMES)}; default: all")
    parser.add_argument("--work", type=Path, default=Path.home() / ".cache" / "senseshift-benchmarks")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"no benchmark is named {unknown.pop()}")
    for name in options.names or NAMES:
        importlib.import_module(name).main(options.data.resolve(), options.work.resolve())


if __name__ == "__main__":
    main()
