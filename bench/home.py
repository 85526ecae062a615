"""A throwaway home, so that a measurement never touches the user's graph."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import verbgraph
from verbgraph.kg.base.home import HOME_VARIABLE
from verbgraph.kg.store import settings


@contextmanager
def scratch_home():
    with tempfile.TemporaryDirectory() as folder:
        os.environ[HOME_VARIABLE] = folder
        os.environ.pop(settings.URI_VARIABLE, None)
        try:
            yield Path(folder)
        finally:
            verbgraph.db_stop()
