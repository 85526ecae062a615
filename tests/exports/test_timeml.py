"""TimeML that follows its schema, and still loads back whole."""

import json
import random
from dataclasses import fields

import pytest
from lxml import etree

import verbgraph
from tests.support.corpora import ROOT, SHARED, needs_shared, write
from tests.support.timelines import NEWS, PAPER, record
from verbgraph.exports.timeml import write_annotations
from verbgraph.kg.base.errors import InputError
from verbgraph.loaders.annotated import read_annotated

ODD = """<TimeML><DOCID>odd</DOCID><TEXT><s>It <EVENT eid="é 1" class="state" tense="PPI">fell
<SIGNAL sid="s1">in</SIGNAL></EVENT></s><s><TIMEX3 tid="t1" anchorTimeID="t9" comment="?>"
 temporalFunction="TRUE">the <TIMEX3 tid="t2" type="date" beginPoint="t1">year</TIMEX3> we
<EVENT eid="e2">met</EVENT></TIMEX3> <SIGNAL>so</SIGNAL></s></TEXT>
<MAKEINSTANCE eiid="ei5" eventID="e404"/>
<TLINK lid="1" eventID="é 1" relatedToTime="t2" relType="SOON" signalID="s7"/>
<TLINK lid="2" eventInstanceID="ei5" relatedToEvent="e2" relType="BEFORE"/>
<SLINK lid="1" eventInstanceID="e2" subordinatedEventInstance="é 1" relType="MODAL"/>
<ALINK eventInstanceID="e2" relatedToEventInstance="e2" relType="STARTS"/></TimeML>"""


def rows(annotations):
    return {
        f.name: sorted(getattr(annotations, f.name).rows(), key=str) for f in fields(annotations)
    }


def exported(annotations, folder):
    folder.mkdir()
    write_annotations(annotations, folder)
    return folder


def random_documents(folder):
    """Mentions that nest and cross, in text with characters that XML forbids."""
    rng, lines = random.Random(0), []
    for number in range(40):
        text = "".join(rng.choices("ab č<&.\n\r\x0c\x00\uffff", k=30))
        spans = [sorted(rng.sample(range(31), 2)) for _ in range(5)]
        events = [
            {"start": a, "end": b, "class": "STATE_CHANGE", "confidence": 0.5} for a, b in spans
        ]
        links = [{"source": n, "target": n + 1, "type": rng.choice(list(PAPER))} for n in range(4)]
        line = {"id": f"d\x07{number}", "text": text, "events": events, "relations": links}
        lines.append(json.dumps(line | {"title": "a\x1bb"}) + "\n")
    return write(folder / "random.jsonl", "".join(lines))


def test_what_the_schema_cannot_hold_comes_back(tmp_path):
    given = read_annotated([write(tmp_path / "a.tml", ODD), write(tmp_path / "b.tml", NEWS)])
    assert rows(read_annotated([exported(given, tmp_path / "out")])) == rows(given)
    root = etree.parse(tmp_path / "out" / "odd.tml")
    assert not root.xpath("//EVENT/* | //TIMEX3/* | //@comment | //ALINK | //TLINK[@lid='2']")
    assert root.xpath("//EVENT/@class") == ["STATE", "OCCURRENCE"]


def test_any_spans_and_characters_come_back(tmp_path):
    given = read_annotated([random_documents(tmp_path)])
    again = read_annotated([exported(given, tmp_path / "out")])
    assert [rows(again)[name] == rows(given)[name] for name in ("documents", "sentences")] == [
        True
    ] * 2
    for table, columns in (
        ("events", ["start", "end", "class", "confidence"]),
        ("links", ["type"]),
    ):
        one, other = (getattr(a, table).select("document", *columns).rows() for a in (given, again))
        assert sorted(one) == sorted(other)


def test_a_correction_by_hand_wins_over_an_amendment(tmp_path):
    line = record("d", [(0, "OVERLAPPED_BY", 1)]).replace("OCCURRENCE", "STATE_CHANGE")
    file = exported(read_annotated([write(tmp_path / "a.jsonl", line)]), tmp_path / "out") / "d.tml"
    text = file.read_text("utf-8").replace('class="OCCURRENCE"', 'class="REPORTING"', 1)
    read = read_annotated([write(file, text.replace('relType="OVERLAP"', 'relType="BEFORE"'))])
    assert read.events["class"].to_list() == ["REPORTING", "STATE_CHANGE"]
    assert read.links.select("scheme", "type").rows() == [("timeml", "BEFORE")]
    with pytest.raises(InputError, match=r"d\.tml:\d+: this <\?verbgraph line is damaged"):
        read_annotated([write(file, text.replace('{"amends"', "{", 1))])


def test_adjacent_sentences_stay_apart(tmp_path):
    text = """<TimeML><TEXT><s>Bridge <EVENT eid="e1">opens</EVENT></s><s><EVENT eid="e2">Cheer\
ing</EVENT> was loud</s><p>It <b>end</b>ed</p><p>late</p></TEXT></TimeML>"""
    given = read_annotated([write(tmp_path / "a.tml", text)])
    for read in (given, read_annotated([exported(given, tmp_path / "out")])):
        assert read.documents["text"].item() == "Bridge opens\nCheering was loud\nIt ended\nlate"
        assert read.sentences.select("start", "end").rows() == [(0, 12), (13, 30)]
        assert read.events["word"].to_list() == ["opens", "Cheering"]


def test_an_event_may_carry_its_own_eiid(graph, tmp_path):
    text = """<TimeML><TEXT>She <EVENT eid="e1" eiid="ei4">knocked</EVENT> and <EVENT eiid="ei5">\
left</EVENT>.</TEXT><TLINK relType="BEFORE" eventInstanceID="ei4" relatedToEventInstance="ei5"/>
</TimeML>"""
    verbgraph.load(write(tmp_path / "a.tml", text))
    assert verbgraph.check("a") == []
    order = verbgraph.query(cypher="MATCH (a:Event)-[:BEFORE]->(b:Event) RETURN a.word, b.word")
    assert order.rows == [("knocked", "left")]


@needs_shared
def test_exports_follow_the_schema(graph, tmp_path):
    schema = etree.XMLSchema(file=str(SHARED / "formats" / "schemas" / "timeml.xsd"))
    real = [SHARED / "timeml" / "other", *sorted((SHARED / "timeml" / "timebank").iterdir())[::9]]
    given = read_annotated([write(tmp_path / "a.tml", ODD), random_documents(tmp_path), *real])
    exported(given, tmp_path / "given")
    verbgraph.demo()
    verbgraph.export("demo", "timeml", tmp_path / "demo")
    files = list(tmp_path.glob("*/*.tml"))
    assert len(files) > len(given.documents)
    for file in files:
        schema.assertValid(etree.parse(file))


def test_an_export_of_the_first_format_still_comes_back(tmp_path):
    stored = ROOT / "tests" / "data" / "timeml-format-1"
    odd = read_annotated([write(tmp_path / "a.tml", ODD)])
    assert rows(read_annotated([stored / "odd.tml"])) == rows(odd)
    paper = read_annotated([stored / "paper.tml"])
    assert paper.documents["text"].item() == "He came\fand sat down."
    assert paper.sentences["start", "end"].rows() == [(0, 7), (8, 21)]
    assert sorted(paper.events["word", "class", "confidence"].rows()) == [
        ("came", "STATE_CHANGE", 0.5),
        ("sat", None, None),
        ("sat down", None, None),
    ]
    assert paper.links["type"].item() == "OVERLAP"
