"""The `senseshift` command."""

import argparse
import importlib
import importlib.metadata
import logging
import sys

from senseshift.errors import explain

COMMANDS = {
    "init": "write a commented config.yaml",
    "check": "take a first look at the corpora of ./config.yaml",
    "fetch": "download what ./config.yaml needs, so that it runs offline",
    "run": "run the workflow on ./config.yaml; further options go to Snakemake",
    "show": "print a finished run's top words",
    "wic": "score Word-in-Context pairs",
    "calibrate": "fit a scorer's threshold and P(same) to labelled pairs",
    "average": "make one adapter from several of one origin",
}


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = argparse.ArgumentParser(prog="senseshift", description="Find the words whose meaning changed.")
    parser.add_argument("--version", action="version", version=importlib.metadata.version("senseshift"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    parsers = {
        name: commands.add_parser(name, help=text, description=text) for name, text in COMMANDS.items()
    }
    name = parser.parse_args(arguments[:1]).command
    logging.basicConfig(format="senseshift: %(message)s")
    logging.getLogger("senseshift").setLevel(logging.INFO)
    try:
        # Only the command that is asked for is imported: some take seconds to load.
        return int(importlib.import_module(f"senseshift.commands.{name}").main(parsers[name], arguments[1:]))
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        message = explain(error)
        if message is None:
            raise
        print(f"senseshift: {message}", file=sys.stderr)
        return 2
