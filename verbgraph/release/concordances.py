"""The concordances that a home keeps. They are the corpus's own text, so no release holds one.

A concordance is known by the corpus and settings that it was made from. So it serves every release
of that build: a curated one, one that was dropped and loaded again, or one under another name.
"""

import hashlib
import shutil
import time
from contextlib import suppress
from pathlib import Path

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import replacing_folder
from verbgraph.kg.base.home import home, private_folder
from verbgraph.kg.release.about import About
from verbgraph.kg.release.manifest import MANIFEST
from verbgraph.kg.store.connection import connect
from verbgraph.kg.store.resources import published
from verbgraph.loaders.release import read_manifest
from verbgraph.release import archive

FOLDER = "concordances"
_SECONDS_TO_PUBLISH = 86_400


def folder_of(about: About) -> Path:
    made_from = about.to_json("name", "licence", "citation", "release", "created")
    return home() / FOLDER / hashlib.sha256(made_from.encode()).hexdigest()[:16]


def keep(draft: Path, about: About) -> None:
    """Move a build's concordance into the home."""
    private_folder(FOLDER)
    with replacing_folder(folder_of(about)) as folder:
        for file in draft.iterdir():
            shutil.move(file, folder)
    _forget_orphans()


def _forget_orphans() -> None:
    """Delete the concordances that no stored or published release needs."""
    oldest = time.time() - _SECONDS_TO_PUBLISH
    # Another build may be doing the same, and a release that cannot be read may need any of them.
    with suppress(OSError, InputError):
        unused = {path for path in (home() / FOLDER).glob("*/") if path.stat().st_mtime < oldest}
        for manifest in (home() / archive.FOLDER).glob(f"*/[!.]*/{MANIFEST}") if unused else ():
            unused.discard(folder_of(read_manifest(manifest.parent)[0]))
        if unused:
            with connect() as graph:
                unused -= {folder_of(resource.about) for resource in published(graph)}
        for folder in unused:
            shutil.rmtree(folder)
