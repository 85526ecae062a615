"""The model-labelled sentences: stand-off labels, joined to the corpora that have the text.

A row of LANG-model-labelled.tsv labels one sentence, whose text has the CRC-32 `checksum`. The
numbers in `events` and `relations` count its words from 1: CoNLL-U's words in Croatian, and runs of
letters and digits in German.
"""

import csv
import itertools
import re
import zlib
from collections import defaultdict
from pathlib import Path

from sklearn.metrics import cohen_kappa_score
from xopen import xopen

from verbgraph.loaders.annotated import read_as_marked

TRAINING_ONLY = "extra"  # scattered sentences that are rich in events, so no fair test
TEST_ONLY = "krauts"  # its licence allows measuring, and no training
_SENTENCE = re.compile(r"\S.*?(?:(?<=[a-zäöüß]{3})[.!?](?=\s)|$)", re.MULTILINE)


def rows(lang):
    path = Path(__file__).with_name(f"{lang}-model-labelled.tsv")
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def events(row):
    return dict(event.split(":") for event in row["events"].split())


def relations(row):
    triples = (relation.split(":") for relation in row["relations"].split())
    return {(source, target): kind for source, kind, target in triples}


def records(lang, corpora):
    """Yield each document as event JSONL. A sentence takes its first labeller's labels."""
    wanted = {row["checksum"] for row in rows(lang)}
    sentences = {
        checksum: (text, words)
        for corpus in corpora
        for text, words in _sentences(corpus)
        if (checksum := f"{zlib.crc32(text.encode()):08x}") in wanted
    }
    documents = defaultdict(dict)
    for row in rows(lang):
        documents[row["document"]].setdefault((row["sentence"], row["checksum"]), row)
    for name, labelled in documents.items():
        record = {"id": name, "text": "", "events": [], "relations": []}
        for (sentence, checksum), row in labelled.items():
            if checksum not in sentences:
                raise SystemExit(f"The corpora lack the sentence that was labelled in {sentence}.")
            text, words = sentences[checksum]
            forms = (
                re.findall(r"(?m)^\d+\t([^\t]+)", words)
                if lang == "hr"
                else re.findall(r"\w+", text)
            )
            _add(record, row, text, forms)
        yield record


def _sentences(corpus):
    """Yield each sentence's text, with its lines if it comes from CoNLL-U and not from TimeML."""
    if corpus.is_dir():
        for document in read_as_marked([corpus]).documents["text"]:
            yield from ((text, "") for text in _SENTENCE.findall(document))
        return
    with xopen(corpus, encoding="utf-8") as stream:
        for block in stream.read().strip().split("\n\n"):
            yield re.search(r"# text = (.*)", block)[1], block


def _add(record, row, text, forms):
    classes, places, end = events(row), {}, len(record["text"])
    record["text"] += text + "\n\n"
    for number, form in enumerate(forms, 1):
        start = record["text"].index(form, end)
        end = start + len(form)
        if (word := str(number)) in classes:
            places[word] = len(record["events"])
            record["events"].append({"start": start, "end": end, "class": classes[word]})
    record["relations"] += (
        {"source": places[source], "target": places[target], "type": kind}
        for (source, target), kind in relations(row).items()
    )


def agreement():
    """Compare the labellings of Croatian sentences: the events' F1, and κ on what both marked."""
    by_sentence = defaultdict(list)
    for row in rows("hr"):
        by_sentence[row["sentence"]].append(row)
    twos = [two for group in by_sentence.values() for two in itertools.combinations(group, 2)]

    def shared(read):
        return [(read(a)[key], read(b)[key]) for a, b in twos for key in read(a) if key in read(b)]

    marked = sum(len(events(row)) for two in twos for row in two)
    return {
        "event F1": 2 * len(shared(events)) / marked,
        "class κ": cohen_kappa_score(*zip(*shared(events), strict=True)),
        "relation κ": cohen_kappa_score(*zip(*shared(relations), strict=True)),
    }
