"""Parse the English demo's texts into the files that the package ships.

python scripts/demo/parse.py

In a text, a line `# id` or `# id date` opens a document, and any other line is a paragraph.
"""

import lzma
from collections.abc import Iterator
from pathlib import Path

from verbgraph.kg.lang import load_pack
from verbgraph.loaders.raw.models import find_model
from verbgraph.loaders.raw.parsing import parse_passages
from verbgraph.loaders.raw.passages import Paragraph

TEXTS = Path(__file__).parent
PARSED = TEXTS.parents[1] / "verbgraph" / "data" / "demo-en"


def paragraphs(text: str) -> Iterator[Paragraph]:
    for document in text.split("\n# ")[1:]:
        heading, first, *rest = filter(None, document.splitlines())
        name, _, date = heading.partition(" ")
        yield Paragraph(1, first, name, date or None)
        yield from (Paragraph(1, line) for line in rest)


def main() -> None:
    model = find_model(load_pack("en"), None)
    notice = f"# These texts were made up for the demo, and parsed by {model.title}.\n"
    for source in sorted(TEXTS.glob("*.txt")):
        (parsed,) = parse_passages([list(paragraphs(source.read_text("utf-8")))], model)
        # Evidence cites the line of the parsed file, which is the one that a user has.
        conllu = notice.encode() + parsed.replace(b"# line = 1\n", b"")
        (PARSED / f"{source.stem}.conllu.xz").write_bytes(lzma.compress(conllu))


if __name__ == "__main__":
    main()
