"""What the Snakefile does before and after its jobs."""

import os
import sys
import time
from pathlib import Path
from typing import Any, NoReturn

from filelock import FileLock, Timeout

from senseshift.errors import FAILED, SenseshiftError, explain
from senseshift.files import remove
from senseshift.workflow.config_file import load_config
from senseshift.workflow.plan import CORPUS_TABLES, Plan
from senseshift.workflow.preflight import preflight


def _refuse(message: str | None) -> NoReturn:
    print(f"senseshift: {message}", file=sys.stderr, flush=True)
    os._exit(2)  # Snakemake would wrap any exception in a traceback


class Run:
    def __init__(self, workflow: Any) -> None:
        try:
            config = load_config(workflow.config_settings.configfiles, workflow.config_settings.config)
            self.plan = Plan(config)
            preflight(self.plan)
            self._check_provenance(forced=bool(workflow.dag_settings and workflow.dag_settings.forceall))
        except (SenseshiftError, OSError) as error:
            _refuse(explain(error))
        self.started = time.time()
        self.lock = FileLock(self.plan.output / "cache" / "lock")

    def _check_provenance(self, *, forced: bool) -> None:
        """Without its records Snakemake cannot see a changed setting, and would call old results current."""
        cache = self.plan.output / "cache"
        if (
            not forced
            and any(cache.glob("*/usages.parquet"))
            and not any(Path(".snakemake/metadata").glob("*"))
        ):
            raise SenseshiftError(
                f"{cache} was made from another directory, or .snakemake was removed, so its "
                "settings are unknown. Run from that directory, choose another `output`, or add --forceall."
            )

    def start(self) -> None:
        """Lock the output folder. Unlike Snakemake's own lock, this one ends with a killed process."""
        try:
            self.lock.acquire(blocking=False)
        except Timeout:
            _refuse(f"another run is writing to {self.plan.output}")
        except OSError as error:
            _refuse(explain(error))

    def succeed(self) -> None:
        from senseshift.report.summary import summary

        output = self.plan.output
        report = output / "report" / "index.html"
        if not (report.exists() and report.stat().st_mtime >= self.started):
            print(f"Results: {output.resolve()}")
            return
        # Results that this config no longer makes would pass for current ones.
        for name in ("evaluation.json", "comparison.tsv", *CORPUS_TABLES):
            if str(output / name) not in self.plan.results:
                remove(output / name)
        print(summary(output))

    def fail(self) -> None:
        """Repeat the causes below Snakemake's own account, where the user will see them."""
        logs = [
            log for log in (self.plan.output / "logs").glob("*/*.log") if log.stat().st_mtime >= self.started
        ]
        causes = {
            f"{log.parent.name} {FAILED}{cause.strip()}"
            for log in logs
            for cause in log.read_text(encoding="utf-8", errors="replace").split(f": {FAILED}", 1)[1:]
        }
        unexplained = (
            "a job stopped without a message. If it was killed for memory, use fewer cores or more `shards`."
        )
        for cause in sorted(causes) or [unexplained]:
            print(f"senseshift: {cause}", file=sys.stderr)
