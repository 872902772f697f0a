"""What the Snakefile does before and after its jobs."""

import json
import os
import signal
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from filelock import FileLock, Timeout

from senseshift.config import Config
from senseshift.errors import FAILED, SenseshiftError, explain
from senseshift.files import read_json, remove
from senseshift.progress import ONE_LINE
from senseshift.workflow.config_file import load_config, validate_config
from senseshift.workflow.edit_watch import EditWatch
from senseshift.workflow.ending import hasten_exit
from senseshift.workflow.plan import (
    CORPUS_TABLES,
    DISCOVERY_TABLES,
    EXPORTS,
    OCCURRENCES,
    SAMPLE_TABLES,
    TABLES,
    WORD2VEC_TABLE,
    Plan,
)
from senseshift.workflow.preflight import preflight
from senseshift.workflow.progress_line import ProgressLine, steps_of
from senseshift.workflow.provenance import Provenance
from senseshift.workflow.receipts import EDITED, Receipts
from senseshift.workflow.warming import WarmProcesses

_NAMED_EDITS = 5


def _say(message: str | None) -> None:
    print(f"senseshift: {message}", file=sys.stderr, flush=True)


def _refuse(message: str | None) -> NoReturn:
    _say(message)
    os._exit(2)  # Snakemake would wrap any exception in a traceback


def _module_config(workflow: Any, config: Mapping[str, Any]) -> Config:
    # Snakemake's YAML reader makes objects of dates, where ours keeps their text.
    study = validate_config(json.loads(json.dumps(config, default=str)), "the module's `config`")
    if workflow.modifier.path_modifier.replace_prefix(study.output) != study.output:
        raise SenseshiftError(
            "a module's `prefix` is not supported; name the folder as `output` in its config"
        )
    return study


def _say_kept(file: Path, copy: Path) -> None:
    _say(f"this run may replace {file}, so your edit is kept as {copy}")


class Run:
    """`config` is Snakemake's own, which is read only where the workflow is another Snakefile's module."""

    def __init__(self, workflow: Any, config: Mapping[str, Any]) -> None:
        is_module = not workflow.modifier.is_main_snakefile()
        try:
            if is_module:
                self.plan = Plan(_module_config(workflow, config))
            else:
                self.plan = Plan(
                    load_config(workflow.config_settings.configfiles, workflow.config_settings.config)
                )
            preflight(self.plan)
            self.provenance, self.receipts = Provenance(self.plan), Receipts(self.plan.output)
            self.edited: list[Path] = []
            if workflow.is_main_process:  # a job on a cluster reads the Snakefile too, while files change
                self._look_at_output()
                if is_module and not workflow.output_settings.dryrun:
                    self._prepare_output()  # Snakemake calls no `onstart` of a module
        except (SenseshiftError, OSError) as error:
            _refuse(explain(error))
        self.started, self.interrupted = time.time(), False
        self.lock = FileLock(self.plan.output / "cache" / "lock")
        self.workflow = workflow
        self.progress: ProgressLine | None = None

    def start(self) -> None:
        """Lock the output folder. Unlike Snakemake's own lock, this one ends with a killed process."""
        try:
            self.lock.acquire(blocking=False)
            self._prepare_output()
        except Timeout:
            _refuse(f"another run is writing to {self.plan.output}")
        except (SenseshiftError, OSError) as error:
            _refuse(explain(error))
        if self.workflow.local_exec:
            with suppress(OSError):  # without it, each job imports the libraries itself
                self.warm = WarmProcesses({job.rule.name for job in self.workflow.dag.needrun_jobs()})
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, self._note_interrupt)
        if os.environ.get(ONE_LINE):
            self.progress = ProgressLine(steps_of(self.workflow.dag), self.started)
            self.progress.start()

    def _stop_progress(self) -> None:
        if self.progress:
            self.progress.stop()

    def _note_interrupt(self, *_: object) -> NoReturn:
        self.interrupted = True
        raise KeyboardInterrupt

    def _look_at_output(self) -> None:
        self.provenance.check()
        self.edited = self.receipts.edited(self.plan.output / name for name in (*TABLES, *CORPUS_TABLES))
        for file in self.edited[:_NAMED_EDITS]:
            _say(
                f"{file} was edited. No other result follows that edit; delete the file to have it made anew."
            )

    def _prepare_output(self) -> None:
        self.provenance.renew()
        copies = [self.receipts.keep(file) for file in self.edited]
        for file, copy in zip(self.edited[:_NAMED_EDITS], copies, strict=False):
            _say_kept(file, copy)
        if len(copies) > _NAMED_EDITS:
            _say(f"{len(copies) - _NAMED_EDITS:,} more edited files are kept in {self.plan.output / EDITED}")
        self._remove_stale()
        EditWatch(self.receipts, map(Path, self.plan.results), _say_kept).start()

    def _remove_stale(self) -> None:
        """Tables of an earlier run that this config does not make would pass for current ones."""
        if not self.plan.config.measures_change:
            return
        made = dict.fromkeys(("evaluation.json", "comparison.tsv", OCCURRENCES, *CORPUS_TABLES), False)
        record = self.plan.output / "run.json"
        if record.exists() and not self.receipts.file_of(record).exists():  # of the first release
            last = read_json(record)["settings"]
            made = {"evaluation.json": last["gold"], "comparison.tsv": last["compare"]}
            made |= dict.fromkeys(CORPUS_TABLES, not last["usages"])
        made |= dict.fromkeys((*SAMPLE_TABLES, *DISCOVERY_TABLES, WORD2VEC_TABLE), False)
        for name, was_made in made.items():
            path = self.plan.output / name
            if (was_made or self.receipts.file_of(path).exists()) and str(path) not in self.plan.results:
                remove(path)
                remove(self.receipts.file_of(path))

    def succeed(self) -> None:
        from senseshift.report.summary import summary

        self._stop_progress()
        self.provenance.renew()  # a copy that was taken during the run is an older one too
        output = self.plan.output
        report = output / "report" / "index.html"
        fresh = report.exists() and report.stat().st_mtime >= self.started
        print(summary(output) if fresh else f"Results: {output.resolve()}")
        # These stay, since people work in them.
        extras = [*(output / name for name in EXPORTS.values()), *output.glob("wic/*/*.tsv")]
        for path in extras:
            if path.exists() and str(path) not in self.plan.results and path.stat().st_mtime < self.started:
                print(f"Note: {path} is from an earlier config, and is not kept up to date.")
        hasten_exit()

    def fail(self) -> None:
        """Repeat the causes below Snakemake's own account, where the user will see them."""
        self._stop_progress()
        if self.interrupted:
            _say("stopped by Ctrl-C. Run the same command again to go on: finished stages are kept.")
            return
        logs = [
            log for log in (self.plan.output / "logs").glob("*/*.log") if log.stat().st_mtime >= self.started
        ]
        causes = {
            f"{log.parent.name} {FAILED}{cause.strip()}"
            for log in logs
            for cause in log.read_text(encoding="utf-8", errors="replace").split(f": {FAILED}", 1)[1:]
        }
        unexplained = (
            "a job stopped and left no cause in its log. The disk may be full, or the job killed for "
            "its memory: then use fewer cores or more `shards`."
        )
        for cause in sorted(causes) or [unexplained]:
            _say(cause)
