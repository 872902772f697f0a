"""`python -m senseshift` is the `senseshift` command."""

import sys

from senseshift.cli import main

sys.exit(main())
