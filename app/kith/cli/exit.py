"""Ending a command whose start-up may have been cut short."""

import os
import sys
from typing import NoReturn


def leave(status: int) -> NoReturn:
    """Exit without Python's own shutdown, once everything of Kith's is closed.

    A model may still be loading on a thread that cannot be interrupted, and shutting down under it aborts the process.
    """
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)
