"""How a stage declares the files that it writes."""

from pathlib import Path
from typing import Annotated

# The stage is handed a scratch name, which becomes the real one when the whole stage has succeeded.
Output = Annotated[Path, "output"]
Outputs = Annotated[list[Path], "output"]
