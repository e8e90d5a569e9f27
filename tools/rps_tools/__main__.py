"""Python runs this module for `python -m rps_tools`, which is the same as the `rps` command."""

import sys

from rps_tools.cli import main

if __name__ == "__main__":
    sys.exit(main())
