"""`senseshift run`."""

import argparse
import os
import sys

from senseshift.workflow.bundle import BUNDLE


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"]):
        parser.epilog = (
            "Useful options: --cores N (default: all), --dry-run, --configfile FILE, --directory DIR. "
            "`senseshift run targets` stops after selecting the targets. See `snakemake --help` for the rest."
        )
        parser.print_help()
        return 0
    # A later --cores wins, and a profile brings its own.
    cores = [] if any(argument.startswith("--profile") for argument in arguments) else ["--cores", "all"]
    # The process becomes Snakemake, so that signals reach it.
    command = [
        sys.executable,
        "-P",
        "-m",
        "snakemake",
        *cores,
        "--snakefile",
        str(BUNDLE / "Snakefile"),
        *arguments,
    ]
    return os.execv(sys.executable, command)
