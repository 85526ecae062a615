"""spaCy's trained models: fetched on first use, and shared between homes and environments."""

import os
import re
import shutil
import zipfile
import zlib
from importlib.metadata import version
from pathlib import Path

import platformdirs
from filelock import FileLock

from verbgraph.kg.base.errors import ServerError
from verbgraph.kg.base.files import explaining_writes
from verbgraph.kg.base.progress import Reporter

MIRROR_VARIABLE = "VERBGRAPH_PARSER_MIRROR"
# The wheels' SHA-256, as spaCy publishes them. Any other model has only its archive's own checks.
CHECKSUMS = {
    "de_core_news_md-3.8.0": "b903f59220f1e76dd672acdaa7fa454d6703fe056c5ccd6457820e70874116d0",
    "en_core_web_md-3.8.0": "5e6329fe3fecedb1d1a02c3ea2172ee0fede6cea6e4aefb6a02d832dba78a310",
    "es_core_news_md-3.8.0": "478b8bb3f3e8eb149192f7d80e7cd64f990b7e9bccbc5329df41a57e86326be2",
    "hr_core_news_md-3.8.0": "241a53f12c5f489c95f5ca4b2e7b3015464950d2feeac4a8be588815c9251f3e",
    "sl_core_news_md-3.8.0": "5f1000c8bdc00044f69c25f6be0747778e6377ee13c236821caeb5ed8f9c932e",
}
_RELEASES = "https://github.com/explosion/spacy-models/releases/download"
_PUBLISHED_NAME = re.compile(r"[a-z]{2}_core_(news|web)_(sm|md|lg)")


def can_be_fetched(name: str) -> bool:
    return bool(_PUBLISHED_NAME.fullmatch(name))


def fetched_model(name: str, reporter: Reporter) -> Path:
    """Return the model's folder in the user's cache, after downloading it if it is not there."""
    # Each minor version of spaCy has its own models.
    title = f"{name}-{'.'.join(version('spacy').split('.')[:2])}.0"
    folder = platformdirs.user_cache_path("verbgraph") / "parsers" / title
    if not folder.is_dir():
        with explaining_writes(folder.parent):
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.with_name(".lock")):
                if not folder.is_dir():
                    _fetch(name, folder, reporter)
    return folder


def _fetch(name: str, folder: Path, reporter: Reporter) -> None:
    from verbgraph.kg.base.downloads import download

    title = folder.name
    scratch = folder.with_name(".unfinished")  # a killed run may have left it
    scratch.mkdir(exist_ok=True)
    wheel = scratch / f"{title}-py3-none-any.whl"
    site = (os.environ.get(MIRROR_VARIABLE) or _RELEASES).rstrip("/")
    remedy = (
        f"Or set {MIRROR_VARIABLE} to a mirror of spaCy's models, or give `parser=` a model's "
        "folder."
    )
    try:
        with reporter.step(f"Downloading the parser {title} (once)", 100) as advance:
            url = f"{site}/{title}/{wheel.name}"
            download(url, wheel, CHECKSUMS.get(title), reporter, remedy, advance)
        # Only the model's data is kept. The package's code is never run.
        with zipfile.ZipFile(wheel) as archive:
            archive.getinfo(f"{name}/{title}/meta.json")
            archive.extractall(scratch)
        (scratch / name / title).rename(folder)
    except (zipfile.BadZipFile, zlib.error, KeyError) as error:
        raise ServerError(
            f"The download of {wheel.name} failed: it was cut short, or is not that model.",
            f"Run the command again. {remedy}",
        ) from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
