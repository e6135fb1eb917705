"""Lets every test import the helpers in support/."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).with_name("support")))
