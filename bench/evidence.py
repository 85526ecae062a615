"""Time what `best` counts of verb pairs, beside the paper's counter, and then its merging.

uv run python -m bench.evidence CORPUS LANG

CORPUS may be `-`, with the output of `bench.stream`; then only `best` is timed.
"""

import resource
import sys
import time
from pathlib import Path

from bench.home import scratch_home
from bench.timing import report
from kg.lang import load_pack
from kg.progress import SILENT
from kg.relations.counts import RelationCounter
from kg.relations.evidence import EvidenceCounter, gather_evidence
from kg.words.counts import WordCounter
from kg.words.lexicon import make_lexicon
from loaders.corpus.files import find_files
from verbgraph import Settings
from verbgraph.counting import count_corpus
from verbgraph.counting.job import Job


def measured(work):
    """Return the result, with the seconds on the clock and those of the processors."""
    began = time.perf_counter(), time.process_time()
    return work(), time.perf_counter() - began[0], time.process_time() - began[1]


def show(what, tokens, seconds, busy):
    report(what, seconds, tokens, "tokens")
    report(f"{what}, in processor time", busy, tokens, "tokens")


def count(corpus, pack, method, counter):
    job = Job(pack, {"words": WordCounter(), "relations": counter})
    files = find_files([Path(corpus)], SILENT)
    counted, *times = measured(lambda: count_corpus(files, job, Settings(), SILENT))
    lexicon = make_lexicon(counted.counts["words"], pack)
    show(f"counting for {method}", lexicon.tokens, *times)
    return counted.counts["relations"], lexicon


def main(corpus, lang):
    pack = load_pack(lang)
    if corpus != "-":
        count(corpus, pack, "paper", RelationCounter(pack))
    counts, lexicon = count(corpus, pack, "best", EvidenceCounter.of(pack))
    tables, *times = measured(lambda: gather_evidence(counts, lexicon))
    show("merging", lexicon.tokens, *times)
    for name, table in tables.items():
        print(f"{name}: {len(table):,} rows")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10:,} MB")


if __name__ == "__main__":
    with scratch_home():
        main(*sys.argv[1:])
