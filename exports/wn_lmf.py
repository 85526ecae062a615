"""Verb relations as WN-LMF, the Global WordNet Association's XML.

Each verb as a whole is a synset, which has the relations between verbs. So is each of its senses.
"""

from typing import Any, BinaryIO

import polars as pl
from lxml import etree

from verbgraph.exports.options import Options
from verbgraph.exports.ranking import MARKS, ranked
from verbgraph.exports.xml import as_content, as_name
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema.senses import NEIGHBOURS, SENSE
from verbgraph.kg.schema.verbs import RELATIONS, VERB

_DC = "https://globalwordnet.github.io/schemas/dc/"
_PROLOGUE = (
    b'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE LexicalResource SYSTEM '
    b'"http://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">\n'
)


def write(release: Release, stream: BinaryIO, options: Options) -> None:
    root = etree.Element("LexicalResource", nsmap={"dc": _DC})
    _add_lexicon(root, release)
    stream.write(_PROLOGUE + etree.tostring(root, encoding="utf-8", pretty_print=True))


def _add_lexicon(root: etree._Element, release: Release) -> None:
    about = release.about
    # An XML id cannot start with a digit, and so cannot be made from any name or lemma.
    prefix = as_name(about.name if about.name[0].isalpha() else f"_{about.name}")
    lexicon = etree.SubElement(
        root,
        "Lexicon",
        id=prefix,
        label=about.title,
        language=about.lang,
        email="",
        license=as_content(about.terms),
        version=about.release,
        citation=as_content(about.how_to_cite),
    )
    ids = {lemma: f"{prefix}-{n}" for n, lemma in enumerate(release.table(VERB)["lemma"], 1)}
    entries = {lemma: _add_entry(lexicon, lemma, entry_id) for lemma, entry_id in ids.items()}
    senses = release.table(SENSE).filter(pl.col("withdrawn").is_null())
    senses = senses.sort("verb", -pl.col("share"), "number")
    senses = senses.with_columns(id=f"{prefix}-s" + pl.int_range(1, pl.len() + 1).cast(str))
    for sense in senses.iter_rows(named=True):
        if (headword := sense["headword"]) not in entries:
            entries[headword] = _add_entry(lexicon, headword, f"{sense['id']}-e")
        _add_sense(entries[headword], sense)
    for lemma, entry_id in ids.items():
        etree.SubElement(entries[lemma], "Sense", id=f"{entry_id}-s", synset=f"{entry_id}-v")
    synsets = {
        lemma: etree.SubElement(lexicon, "Synset", id=f"{entry_id}-v", ili="", partOfSpeech="v")
        for lemma, entry_id in ids.items()
    }
    rows = ranked(release).select("verb1", "relation", "verb2", "confidence", *MARKS, "basis")
    for first, name, second, confidence, curation, note, basis in rows.iter_rows():
        relation = RELATIONS[name]
        # WN-LMF's own confidenceScore is a probability, which ours is not.
        details = {f"{{{_DC}}}type": name, f"{{{_DC}}}description": f"confidence {confidence}"}
        marks = {"status": curation, "note": note, f"{{{_DC}}}source": basis}
        details |= {key: as_content(value) for key, value in marks.items() if value}
        directions = [(first, second), (second, first)] if relation.symmetric else [(first, second)]
        for source, target in directions:
            link = {"target": f"{ids[target]}-v", "relType": relation.wordnet}
            etree.SubElement(synsets[source], "SynsetRelation", link | details)
    _add_sense_synsets(lexicon, release, senses, ids)


def _add_entry(lexicon: etree._Element, lemma: str, entry_id: str) -> etree._Element:
    entry = etree.SubElement(lexicon, "LexicalEntry", id=entry_id)
    etree.SubElement(entry, "Lemma", writtenForm=as_content(lemma), partOfSpeech="v")
    return entry


def _add_sense(entry: etree._Element, sense: dict[str, Any]) -> None:
    element = etree.SubElement(entry, "Sense", id=sense["id"], synset=f"{sense['id']}-v")
    element.set(f"{{{_DC}}}identifier", as_content(sense["name"]))
    words = ", ".join(sense["words"] or ())
    element.set(f"{{{_DC}}}description", as_content(f"[{sense['frame']}] {words}".strip()))
    etree.SubElement(element, "Count").text = str(sense["count"])


def _add_sense_synsets(
    lexicon: etree._Element, release: Release, senses: pl.DataFrame, verb_ids: dict[str, str]
) -> None:
    synsets = {}
    for name, sense_id, title in senses.select("name", "id", "title").iter_rows():
        synset = etree.SubElement(lexicon, "Synset", id=f"{sense_id}-v", ili="", partOfSpeech="v")
        if title:
            etree.SubElement(synset, "Definition").text = as_content(title)
        synsets[name] = synset
    for name, kind in NEIGHBOURS.items():
        edges = release.table(kind).filter(pl.col("source").is_in(senses["name"].implode()))
        for source, verb, basis in edges.select("source", "target", "basis").iter_rows():
            link = {"target": f"{verb_ids[verb]}-v", "relType": RELATIONS[name].wordnet}
            details = {f"{{{_DC}}}type": name, f"{{{_DC}}}source": as_content(basis)}
            etree.SubElement(synsets[source], "SynsetRelation", link | details)
