"""CoMeDi: for each language a folder with `uses.tsv` and `labels.tsv`."""

import re
from collections.abc import Iterator
from pathlib import Path

from senseshift.datasets.judged import Judged, judgment
from senseshift.datasets.spans import locate, read_span
from senseshift.errors import SenseshiftError
from senseshift.tables.records import read_records
from senseshift.text.tidy import tidy
from senseshift.usage import Usage


def comedi_files(folder: Path) -> list[Path]:
    files = [folder / "uses.tsv", folder / "labels.tsv"]
    if not all(file.is_file() for file in files):
        raise SenseshiftError(f"{folder} is not one language of CoMeDi: it needs uses.tsv and labels.tsv")
    return files


def read_comedi(folder: Path, encoding: str) -> Iterator[Judged]:
    uses, labels = comedi_files(folder)
    usages: dict[tuple[str, str], Usage] = {}
    for where, row in read_records(
        uses, ["identifier", "lemma", "context", "indices_target_token"], encoding
    ):
        usage = locate([row["context"]], *read_span(row["indices_target_token"], where), where)
        if usages.setdefault((tidy(row["lemma"]), tidy(row["identifier"])), usage) != usage:
            raise SenseshiftError(f"{where}: the identifier {row['identifier']!r} stands for two usages")
    for where, row in read_records(labels, ["identifier1", "identifier2", "lemma", "judgments"], encoding):
        word = tidy(row["lemma"])
        keys = [(word, tidy(row[side])) for side in ("identifier1", "identifier2")]
        for key in keys:
            if key not in usages:
                raise SenseshiftError(f"{where}: {word!r} has no usage {key[1]!r} in {uses.name}")
        values = tuple(judgment(cell, where) for cell in re.findall(r"[^\[\],\s]+", row["judgments"]))
        yield Judged(word, usages[keys[0]], usages[keys[1]], values)
