"""The model-labelled Croatian sentences: stand-off labels, joined to the corpus that has the text.

A row of hr-model-labelled.tsv labels one sentence. `checksum` is the CRC-32 of its text, and the
numbers in `events` and `relations` are its words' ids.
"""

import csv
import itertools
import re
import zlib
from collections import defaultdict
from pathlib import Path

from sklearn.metrics import cohen_kappa_score
from xopen import xopen

LABELS = Path(__file__).with_name("hr-model-labelled.tsv")
TRAINING_ONLY = "extra"  # scattered sentences that are rich in events, so no fair test


def rows():
    with LABELS.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def events(row):
    return dict(event.split(":") for event in row["events"].split())


def relations(row):
    triples = (relation.split(":") for relation in row["relations"].split())
    return {(source, target): kind for source, kind, target in triples}


def records(corpus):
    """Yield each document as event JSONL. A sentence takes its first labeller's labels."""
    with xopen(corpus, encoding="utf-8") as stream:
        blocks = stream.read().strip().split("\n\n")
    sentences = {re.search(r"# sent_id = (.*)", block)[1]: block for block in blocks}
    documents = defaultdict(dict)
    for row in rows():
        documents[row["document"]].setdefault(row["sentence"], row)
    for name, labelled in documents.items():
        record = {"id": name, "text": "", "events": [], "relations": []}
        for sentence, row in labelled.items():
            _add(record, row, sentences[sentence])
        yield record


def _add(record, row, block):
    text = re.search(r"# text = (.*)", block)[1]
    if f"{zlib.crc32(text.encode()):08x}" != row["checksum"]:
        raise SystemExit(f"The corpus's {row['sentence']} is not the sentence that was labelled.")
    classes, places, end = events(row), {}, len(record["text"])
    record["text"] += text + "\n\n"
    for word, form in re.findall(r"(?m)^(\d+)\t([^\t]+)", block):
        start = record["text"].index(form, end)
        end = start + len(form)
        if word in classes:
            places[word] = len(record["events"])
            record["events"].append({"start": start, "end": end, "class": classes[word]})
    record["relations"] += (
        {"source": places[source], "target": places[target], "type": kind}
        for (source, target), kind in relations(row).items()
    )


def agreement():
    """Compare every two labellings of a sentence: the events' F1, and κ on what both marked."""
    by_sentence = defaultdict(list)
    for row in rows():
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
