"""Writing a benchmark's tables into the docs."""

import re
from collections.abc import Sequence
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def short(value: float, digits: int = 3) -> str:
    """.556 for 0.556, as the papers print it."""
    return re.sub(r"^(-?)0\.", r"\1.", f"{value:.{digits}f}")


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def publish(page: str, name: str, text: str) -> None:
    """Print `text`, and put it between the page's `<!-- name -->` and `<!-- end -->`."""
    print(f"\n{name}\n{text}", flush=True)
    path = DOCS / page
    slot = re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    filled, count = slot.subn(lambda match: f"{match[1]}{text}\n{match[2]}", path.read_text(encoding="utf-8"))
    if count != 1:
        raise SystemExit(f"{path} needs exactly one <!-- {name} --> slot")
    path.write_text(filled, encoding="utf-8")
