"""The multilingual encoder LaBSE (Feng et al. 2022): its languages, and fetching it once."""

import os
from pathlib import Path

import platformdirs
from filelock import FileLock

from verbgraph.kg.base.errors import ServerError
from verbgraph.kg.base.files import DRAFT_PREFIX, explaining_writes, sha256
from verbgraph.kg.base.progress import Reporter

FOLDER_VARIABLE, NO_ENCODER = "VERBGRAPH_ENCODER", "none"
VOCABULARY, WEIGHTS = "vocab.txt", "model.safetensors"
CHECKSUMS = {
    VOCABULARY: "7453247caa2cf23116c1da332bec0cc1c9ef896b7803591a62ad2007b7a33c33",
    WEIGHTS: "77d8e1f2dbab6eb5d3c261ce9d3dbf1e3c69e02938c95f934f94f42c22dfa31f",
}
_HUB, _MODEL = "https://huggingface.co", "sentence-transformers/LaBSE"
_REVISION = "836121a0533e5664b21c7aacc5d22951f2b8b25b"
_TIMEOUT_SECONDS = 300  # a mirror may fetch the whole file before it answers
# Those of its model card, with the codes that treebanks use for Norwegian and Kurmanji.
_LANGUAGES = """
    af am ar as az be bg bn bo bs ca ceb co cs cy da de el en eo es et eu fa fi fr fy ga gd gl gu ha
    haw he hi hmn hr ht hu hy id ig is it ja jv ka kk km kmr kn ko ku ky la lb lo lt lv mg mi mk ml
    mn mr ms mt my nb ne nl nn no ny or pa pl pt ro ru rw si sk sl sm sn so sq sr st su sv sw ta te
    tg th tk tl tr tt ug uk ur uz vi wo xh yi yo zh zu
""".split()  # noqa: SIM905
_OTHER_SOURCES = (
    f"Or set HF_ENDPOINT to a mirror, or {FOLDER_VARIABLE} to a folder that has {WEIGHTS} and "
    f"{VOCABULARY} of {_MODEL}."
)


def encoder_knows(lang: str) -> bool:
    return lang.partition("-")[0] in _LANGUAGES


def has_encoder() -> bool:
    """Tell whether the encoder can be used without a download."""
    return not _is_turned_off() and all((_folder() / name).is_file() for name in CHECKSUMS)


def encoder_folder(reporter: Reporter) -> Path:
    """Return the folder of the encoder's files, after fetching any that is missing or damaged."""
    if _is_turned_off():
        raise ServerError(f"{FOLDER_VARIABLE}={NO_ENCODER} turns the encoder off.", "Unset it.")
    folder = _folder()
    if os.environ.get(FOLDER_VARIABLE):
        if lacking := _missing_or_damaged(folder):
            raise ServerError(
                f"{folder / lacking[0]} is missing, or is not that of {_MODEL}.",
                f"Copy it from another machine's cache, or unset {FOLDER_VARIABLE} to download it.",
            )
        return folder
    with explaining_writes(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            for name in _missing_or_damaged(folder):
                _fetch(folder / name, reporter)
    return folder


def _is_turned_off() -> bool:
    return os.environ.get(FOLDER_VARIABLE, "").lower() == NO_ENCODER


def _folder() -> Path:
    given = os.environ.get(FOLDER_VARIABLE)
    return (
        Path(given).expanduser() if given else platformdirs.user_cache_path("verbgraph") / "labse"
    )


def _missing_or_damaged(folder: Path) -> list[str]:
    return [
        name
        for name, checksum in CHECKSUMS.items()
        if not (folder / name).is_file() or sha256(folder / name) != checksum
    ]


def _fetch(path: Path, reporter: Reporter) -> None:
    from verbgraph.kg.base.downloads import download  # a lookup should not wait for its imports

    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "on", "true", "yes"):
        raise ServerError("HF_HUB_OFFLINE forbids the encoder's download.", "Unset it.")
    for draft in path.parent.glob(f"{DRAFT_PREFIX}*"):  # left by a download that was killed
        draft.unlink()
    hub = (os.environ.get("HF_ENDPOINT") or _HUB).rstrip("/")
    url = f"{hub}/{_MODEL}/resolve/{_REVISION}/{path.name}"
    title = f"Downloading the multilingual encoder, once (1.9 GB in all): {path.name}"
    with reporter.step(title, 100) as advance:
        download(
            url,
            path,
            CHECKSUMS[path.name],
            reporter,
            _OTHER_SOURCES,
            advance,
            timeout=_TIMEOUT_SECONDS,
        )
