"""`senseshift show`."""

import argparse
from pathlib import Path

from senseshift.report.summary import summary


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument("folder", type=Path, nargs="?", default=Path("results"))
    parser.add_argument("--top", type=int, default=15, help="words for each period pair")
    options = parser.parse_args(arguments)
    print(summary(options.folder, max(1, options.top)))
    return 0
