"""Where the Snakefile and the example config lie."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# In a wheel they are copied into the package; in a clone they are at its root.
BUNDLE = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]
