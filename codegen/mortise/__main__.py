"""Lets `python3 -m mortise` stand in for the launcher."""

import sys

from .cli import main

sys.exit(main())
