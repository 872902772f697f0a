"""Find the words whose meaning changed between corpora of different periods."""

import importlib
from typing import Any

# Imported on first use: every stage imports this package, and few need torch or pandas.
_PUBLIC = {
    "Results": "results",
    "Scorer": "scorers.base",
    "SenseshiftError": "errors",
    "Usage": "usage",
    "WordInContext": "api",
    "cluster_graph": "change.clustering",
    "plot_layer_matrix": "report.figures",
}
__all__ = list(_PUBLIC)


def __getattr__(name: str) -> Any:
    if name not in _PUBLIC:
        raise AttributeError(f"module 'senseshift' has no attribute {name!r}")
    return getattr(importlib.import_module(f"senseshift.{_PUBLIC[name]}"), name)
