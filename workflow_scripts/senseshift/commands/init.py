"""`senseshift init`."""

import argparse
import shlex
from pathlib import Path

from senseshift.errors import SenseshiftError
from senseshift.workflow.bundle import BUNDLE

_TEMPLATE = """\
# A senseshift study. Paths are relative to the folder that you run it in.
# `senseshift check` takes a first look; `senseshift run` does the work.

language: en

# Two or more periods, oldest first. A path is a file, a folder or a glob, holding
# plain text, CSV, TSV, Excel, JSON, Parquet, TEI, ALTO, CoNLL-U or vertical files.
periods:
  - name: old
    path: corpora/old
  - name: modern
    path: corpora/modern

# Or one dated collection, cut by inclusive ranges:
# corpus: {path: news.parquet, text: body, date: published, id: url}
# periods:
#   - {name: 1850s, from: 1850, to: 1859}
#   - {name: 1950s, from: 1950, to: 1959}

# Or files that a table dates, cut into decades:
# corpus: {path: novels, documents: metadata.tsv, date: year}
# periods: {from: 1850, to: 1919, every: 10}

# Or usages that are sampled already, in DWUG layout:
# usages: dwug_en

# targets: words.txt            # one word a line; leave out to discover over the shared vocabulary
# gold: stats_groupings.csv     # evaluate against it
# development: dwug_dev         # words with gold, to choose the yes/no threshold on

output: results
seed: 0

lemmatise:
  model: lookup                 # quick; a spaCy pipeline such as en_core_web_sm is more exact

sample:
  usages_per_period: 100
  screen: 20                    # every word gets 20, and the most promising ones 100;
                                # remove this line if you list `targets`, so that all get 100

score:
  scorer: adapter
  size: base                    # run.json names the `weights`; set them here to keep them through upgrades
"""


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument("folder", type=Path, nargs="?", default=Path(), metavar="DIR")
    parser.add_argument("--example", action="store_true", help="the State of the Union addresses")
    options = parser.parse_args(arguments)
    path = options.folder / "config.yaml"
    if path.exists():
        raise SenseshiftError(f"{path} exists already; remove it or choose another folder")
    text = (BUNDLE / "config.yaml").read_text(encoding="utf-8") if options.example else _TEMPLATE
    options.folder.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    steps = f"cd {shlex.quote(str(options.folder))} && senseshift run"
    print(f"Wrote {path}. {'Next' if options.example else 'Name your language and corpora, then'}: {steps}")
    return 0
