"""The files below a folder, and what a file's name says."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from verbgraph.loaders.text import read_opening, reading

COMPRESSED = (".gz", ".xz", ".zst", ".bz2")
JSONL = (".jsonl", ".ndjson")

_TEI = re.compile(rb"\s*(?:<[?!][^\0]*?)?<(?:\w+:)?(?:TEI|TEI\.2|teiCorpus)[\s>]")
# Kinds of document that hold text, but must be converted: their endings, and a way to do it.
_TO_CONVERT = {
    "PDF": ((".pdf",), "pdftotext a.pdf"),
    "Word": ((".docx", ".doc", ".odt", ".rtf"), "pandoc a.docx -t plain -o a.txt"),
    "HTML": ((".html", ".htm", ".xhtml"), "pandoc a.html -t plain -o a.txt"),
    "EPUB": ((".epub",), "pandoc a.epub -t plain -o a.txt"),
}


def ending(file: Path) -> str:
    """Return what names a file's format: `.txt` for `a.TXT.gz`."""
    return _uncompressed(file).suffix.lower()


def stem(file: Path) -> str:
    """Return the id of a document that states none."""
    return unicodedata.normalize("NFC", _uncompressed(file).stem)


def is_tei(opening: bytes) -> bool:
    return bool(_TEI.match(opening))


def is_tei_file(file: Path) -> bool:
    """Other XML beside a corpus is usually its metadata or its schema."""
    return ending(file) in (".xml", ".tei") and is_tei(read_opening(file))


def how_to_convert(files: Sequence[Path]) -> str:
    """Say how to make text of those that are PDF, Word and the like, if any are."""
    commands = [f"{kind} with: {_TO_CONVERT[kind][1]}" for kind in _kinds(files)]
    intro = "Save them as plain text (.txt) from their own program, or convert"
    return "\n  ".join([intro, *commands]) if commands else ""


def describe_left_out(files: Sequence[Path]) -> str:
    """Count files by their kind, as in: 2 PDF, 1 Word and 4 other file(s), such as README.md."""
    kinds = _kinds(files)
    counts = [f"{count:,} {kind}" for kind, count in kinds.items()]
    if others := [file for file in files if not _kinds([file])]:
        counts.append(f"{len(others):,} other" if kinds else f"{len(others):,}")
    listed = " and ".join(filter(None, (", ".join(counts[:-1]), counts[-1])))
    return f"{listed} file(s)" + (f", such as {others[0]}" if others else "")


def _kinds(files: Sequence[Path]) -> Counter[str]:
    endings = Counter(map(ending, files))
    return +Counter({kind: sum(endings[e] for e in own) for kind, (own, _) in _TO_CONVERT.items()})


def is_hidden(name: str) -> bool:
    """Hidden folders hold other programs' copies, such as .ipynb_checkpoints."""
    return name.startswith(".") and name != ".."


def visible_files(folder: Path) -> list[Path]:
    """Return the files that are not hidden, in order, following each linked folder once."""
    return sorted(_walk(folder))


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        with reading(Path(error.filename)):
            raise error

    seen: set[Path] = set()
    for parent, folders, files in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := Path(parent).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        yield from (Path(parent, name) for name in files if not is_hidden(name))


def _uncompressed(file: Path) -> Path:
    return file.with_suffix("") if file.suffix.lower() in COMPRESSED else file
