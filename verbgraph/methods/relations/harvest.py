"""Harvesting tree patterns from a corpus, into a pack file for review."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import polars as pl

from verbgraph.corpus.words import count_for_step, require_verbs
from verbgraph.kg.base.errors import InputError, require_within
from verbgraph.kg.base.files import AnyPath, Paths, as_paths
from verbgraph.kg.base.outputs import Output
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.lang import load_pack
from verbgraph.kg.lang.tree_patterns import HARVESTED_FILE, TreePattern, parse_pattern
from verbgraph.kg.relations import harvest
from verbgraph.kg.relations.counts import best_evidence
from verbgraph.kg.relations.evidence import EvidenceCounter, gather_evidence, sentences_of
from verbgraph.kg.relations.settings import PATTERNS_PER_RELATION
from verbgraph.kg.relations.splits import without_reserved
from verbgraph.kg.release.tables import in_stored_order
from verbgraph.kg.words.counters import Counts
from verbgraph.kg.words.lexicon import Lexicon
from verbgraph.loaders.corpus.files import find_files
from verbgraph.loaders.gold import read_gold
from verbgraph.settings import Settings

_KEY = ("relation", "pattern")
_HEADER = f"""\
# Harvested tree patterns. Delete those that you do not trust, and save the file in your pack's
# folder as {HARVESTED_FILE}. The unseen pairs had no part in choosing them.

[patterns]"""
_EXAMPLE_CHARACTERS = 200


def harvest_patterns(
    corpus: Paths,
    lang: AnyPath,
    seeds: AnyPath,
    out: AnyPath,
    *,
    per_relation: int = PATTERNS_PER_RELATION,
    labels: Mapping[str, str] | None = None,
    seeds_encoding: str = "utf-8",
    settings: Settings = Settings(),
    scheduler: str | None = None,
    force: bool = False,
    reporter: Reporter = SILENT,
) -> pl.DataFrame:
    """Write to `out` the patterns that link the `seeds` pairs and that the pack lacks.

    Return `relation, pattern, pairs, seeds, unseen_right, unseen_judged, unseen_lift, example`.
    """
    require_within("per_relation", per_relation, 1, 100)
    (output := Output(out, force)).check()
    pack = load_pack(lang)
    given = read_gold(Path(seeds), seeds_encoding, labels, reporter=reporter).rows
    given = without_reserved(given, seeds, reporter)
    seen, unseen = (given.filter(harvest.unseen() == side) for side in (False, True))
    files = find_files(as_paths(corpus), reporter)
    if not all(file.path.is_file() for file in files):
        raise InputError("Harvesting reads the corpus twice.", "Give files, not a pipe.")

    def count(counter: EvidenceCounter) -> tuple[Counts, Lexicon]:
        counts, lexicon = count_for_step(
            "relations", counter, files, pack, settings, reporter, scheduler
        )
        return counts, require_verbs(lexicon)

    counter = EvidenceCounter.of(pack)
    links = gather_evidence(*count(counter))["links"]
    proposed = (
        parse_pattern(text, relation, counter.tree.negations, Path(out))
        for relation, text in harvest.proposals(links, seen).iter_rows()
    )
    patterns = _best_new(proposed, counter.tree.patterns, per_relation)
    if not patterns:
        raise InputError(
            f"No new pattern is typical of {harvest.FEWEST_PAIRS} or more pairs of {seeds}.",
            "Give more seed pairs, of frequent verbs, or a larger corpus.",
        )
    # A second reading scores the patterns exactly as a build will match them.
    counted = count(replace(counter, tree=replace(counter.tree, patterns=patterns)))
    table = pl.DataFrame([(p.relation, p.text) for p in patterns], _KEY, orient="row")
    table = _scored(table.with_row_index(offset=len(pack.patterns)), *counted, seen, unseen)
    with output.file() as stream:
        stream.write("".join(f"{line}\n" for line in _as_toml(table)).encode())
    return table


def _best_new(
    proposed: Iterable[TreePattern], known: tuple[TreePattern, ...], most: int
) -> tuple[TreePattern, ...]:
    kept: dict[str, list[TreePattern]] = {}
    for pattern in proposed:
        if not any(old.includes(pattern) for old in known):
            kept.setdefault(pattern.relation, []).append(pattern)
    return tuple(pattern for name in sorted(kept) for pattern in kept[name][:most])


def _scored(
    patterns: pl.DataFrame,
    counts: Counts,
    lexicon: Lexicon,
    seen: pl.DataFrame,
    unseen: pl.DataFrame,
) -> pl.DataFrame:
    found = gather_evidence(counts, lexicon)
    hits, sentences = (
        table.rename({"pattern": "index"}).join(patterns, "index")
        for table in (found["hits"], sentences_of(seen, counts, lexicon))
    )
    of_seeds = in_stored_order(sentences, "verb1", "verb2").join(seen, seen.columns)
    examples = best_evidence(of_seeds, _KEY).group_by(_KEY).agg(example=pl.first("text"))
    return (
        patterns.join(harvest.tallied(hits, seen).select(*_KEY, seeds="right"), _KEY)
        .join(harvest.tallied(hits, unseen), _KEY)
        .join(harvest.base_rates(found["links"], unseen), "relation", "left")
        .join(examples, _KEY, "left")
        .sort("index")
        .select(
            *_KEY,
            "pairs",
            "seeds",
            unseen_right="right",
            unseen_judged="judged",
            unseen_lift=pl.col("right") / pl.col("pairs") / pl.col("base_rate"),
            example="example",
        )
    )


def _as_toml(table: pl.DataFrame) -> Iterator[str]:
    yield _HEADER
    for (relation,), rows in table.group_by("relation", maintain_order=True):
        yield f"{relation} = ["
        for row in rows.iter_rows(named=True):
            yield (
                "    # {pairs:,} pairs, {seeds:,} of them seeds. "
                "Unseen pairs: {unseen_right:,} right of {unseen_judged:,}."
            ).format(**row)
            if example := row["example"]:
                yield "    # " + re.sub(r"[\x00-\x1f\x7f]", " ", example[:_EXAMPLE_CHARACTERS])
            yield f"    {json.dumps(row['pattern'], ensure_ascii=False)},"
        yield "]"
