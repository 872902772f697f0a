"""Running the workflow for a benchmark, in a folder that keeps its cache."""

import subprocess
import sys
from pathlib import Path
from typing import Any

import yaml

from senseshift.results import Results


def run_study(folder: Path, **config: Any) -> Results:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.yaml").write_text(yaml.safe_dump(config), encoding="utf-8")
    print(f"running the workflow in {folder}", flush=True)
    with (folder / "run.log").open("w") as log:
        subprocess.run(
            [sys.executable, "-m", "senseshift", "run"], cwd=folder, stdout=log, stderr=log, check=True
        )
    return Results(folder / "results")
