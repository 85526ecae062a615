"""Score the times that a pack finds against TimeML, as TempEval-3 does.

uv run --group bench python -m bench.times LANG GOLD... [--half 0|1] [--peer FOLDER]
"""

import argparse
import hashlib
from pathlib import Path

import polars as pl

from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.lang import load_pack
from verbgraph.kg.timelines.spans import calendar_span
from verbgraph.kg.times.finding import find_times, mark_times
from verbgraph.loaders.annotated import annotated_files, read_as_marked
from verbgraph.loaders.raw.texts import parse_documents
from verbgraph.methods.events.model import load_grammar


def found_times(documents, tokens, grammar):
    times = find_times(mark_times(tokens, grammar), documents, grammar)
    return times.with_columns(document=documents["id"].gather(times["text"]))


def in_text(times):
    """Leave out the document's date, and the times that have no words."""
    return times.filter(pl.col("end") > pl.col("start"))


def matched(gold, found):
    """Pair the times that overlap, each at most once, the closest in extent first."""
    columns = ("document", "start", "end", "value")
    gold, found = (times.select(columns).with_row_index() for times in (gold, found))
    start, end, other_start, other_end = map(pl.col, ("start", "end", "start_right", "end_right"))
    return (
        gold.join(found, on="document")
        .filter(start < other_end, other_start < end)
        .sort((start - other_start).abs() + (end - other_end).abs(), "index", "index_right")
        .unique("index", keep="first", maintain_order=True)
        .unique("index_right", keep="first", maintain_order=True)
    )


def scores(gold, found):
    """Give the F1 of overlapping extents, of those with the same value, and of those with the same
    value or period. 196 and 196X are two ways to write one period."""
    pairs, total = matched(gold, found), len(gold) + len(found)
    right = (pairs["value"] == pairs["value_right"]).sum()
    values = pairs.select("value", "value_right").drop_nulls().rows()
    alike = sum((calendar_span(a) or a) == (calendar_span(b) or b) for a, b in values)
    return (
        f"precision {len(pairs) / len(found):.3f}, recall {len(pairs) / len(gold):.3f}, "
        f"found {2 * len(pairs) / total:.3f}, value {2 * right / total:.3f}, "
        f"period {2 * alike / total:.3f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lang")
    parser.add_argument("gold", nargs="+", type=Path)
    parser.add_argument("--half", type=int, choices=(0, 1), help="split by the file name's hash")
    parser.add_argument("--peer", type=Path, help="another tagger's files, of the same names")
    options = parser.parse_args()
    files = [file for path in options.gold for file in annotated_files(path)]
    if options.half is not None:
        files = [
            f for f in files if hashlib.sha256(f.name.encode()).digest()[0] % 2 == options.half
        ]
    pack, given = load_pack(options.lang), read_as_marked(files)
    gold, tokens = in_text(given.times), parse_documents(given, pack, None, SILENT).tokens
    print(f"{len(given.documents)} documents, {len(gold)} times")
    print("verbgraph:", scores(gold, found_times(given.documents, tokens, load_grammar(pack))))
    if options.peer:
        peer = read_as_marked(options.peer / file.name for file in files)
        print(f"{options.peer.name}:", scores(gold, in_text(peer.times)))


if __name__ == "__main__":
    main()
