"""`senseshift average`."""

import argparse
from pathlib import Path

from senseshift.errors import SenseshiftError
from senseshift.files import atomic
from senseshift.models.shipped import SHIPPED, weights_folder
from senseshift.training.averaging import average_adapters


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument(
        "adapters", nargs="+", metavar="ADAPTER", help="two or more folders, or names of shipped adapters"
    )
    parser.add_argument("--output", type=Path, required=True, metavar="FOLDER", help="a new folder")
    options = parser.parse_args(arguments)
    if len(options.adapters) == 1:
        raise SenseshiftError("name at least two adapters to average")
    folders = [weights_folder(name) for name in options.adapters]
    if len({folder.resolve() for folder in folders}) < len(folders):
        raise SenseshiftError("an adapter is named twice: name each once")
    if options.output.exists():
        raise SenseshiftError(f"{options.output} exists already: name a new folder as `--output`")
    if str(options.output) in SHIPPED:
        raise SenseshiftError(f"{options.output} is the name of a shipped adapter: choose another `--output`")
    with atomic(options.output) as scratch:
        average_adapters(folders, scratch)
    print(f"Name {options.output} under `score.weights` to use it.")
    return 0
