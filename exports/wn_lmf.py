"""Verb relations as WN-LMF, the Global WordNet Association's XML. Each verb is its own synset."""

from typing import BinaryIO

from lxml import etree
from verbgraph.exports.options import Options
from verbgraph.exports.ranking import MARKS, ranked
from verbgraph.exports.xml import as_content, as_name
from verbgraph.kg.release.tables import Release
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
    for lemma, entry_id in ids.items():
        entry = etree.SubElement(lexicon, "LexicalEntry", id=entry_id)
        etree.SubElement(entry, "Lemma", writtenForm=as_content(lemma), partOfSpeech="v")
        etree.SubElement(entry, "Sense", id=f"{entry_id}-s", synset=f"{entry_id}-v")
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
