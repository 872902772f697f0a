"""Hashes of code and data. Snakemake sees neither, so they travel in each stage's settings."""

import ast
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from senseshift.files import content_hash, digest

_PACKAGE = Path(__file__).parents[1]
_READ_LIMIT = 200_000_000  # bytes; beyond this, size and time of change stand in for content


@cache
def code_hash(stage: str) -> str:
    """A hash of a stage's module and of all the package's modules that it imports, however deeply."""
    modules, waiting = set(), [f"senseshift.stages.{stage}"]
    while waiting:
        if (module := waiting.pop()) not in modules:
            modules.add(module)
            waiting += _imports(module)
    files = [_file(module) for module in sorted(modules)]
    if stage == "report":
        files += sorted((_PACKAGE / "report" / "templates").iterdir())
    return digest([content_hash(file) for file in files])


def data_hash(paths: Iterable[Path]) -> str:
    stats = {path: path.stat() for path in paths}
    if sum(stat.st_size for stat in stats.values()) <= _READ_LIMIT:
        return digest([(str(path), content_hash(path)) for path in stats])
    return digest([(str(path), stat.st_size, stat.st_mtime_ns) for path, stat in stats.items()])


def _file(module: str) -> Path:
    return _PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")


@cache
def _imports(module: str) -> list[str]:
    names = []
    for node in ast.walk(ast.parse(_file(module).read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return [name for name in names if name.startswith("senseshift.") and _file(name).is_file()]
