"""A document's one timeline: its date, its times, links between sentences, and polarity."""

import itertools
import json

import pytest

import verbgraph
from tests.support.corpora import needs_model, write

DATE = "2012-03-14"
# Each text, and what must be among its links and marks. `t0` is the document's date.
CASES = {
    "en": {
        "The mayor said that the school would reopen on 5 June.": [
            *("said BEFORE t0", "reopen AFTER t0", "said BEFORE reopen", "reopen DURING 5 June"),
            "reopen is would",
        ],
        "She drove to Rome, where she stayed until Sunday.": [
            *("drove BEFORE stayed", "stayed OVERLAP Sunday"),
        ],
        "The ship sank. Two days later divers found the wreck.": ["sank BEFORE found"],
        "The ship sank. Earlier it had hit a rock.": ["sank AFTER hit"],
        "Police have not arrested or charged anyone.": ["arrested is NEG", "charged is NEG"],
        "Nobody died, and the bank failed to pay.": ["died is NEG", "failed is POS", "pay is NEG"],
        "The church was not finished until 1880.": ["finished is POS", "finished DURING 1880"],
        "She not only sang but also danced.": ["sang is POS"],
        "They plan to build a bridge. Work began to slow.": [
            *("build is intended", "build AFTER t0", "slow is None", "slow BEFORE t0"),
        ],
        "If prices rise, the firm will close.": ["rise is conditional", "close AFTER t0"],
        "Tom arrived in 2009 and left in 2001.": ["arrived AFTER left"],
        "Tom resigned in 2009. He joined the firm in 2001.": ["resigned AFTER joined"],
        "In 1215 the barons agreed to meet the king.": ["meet BEFORE t0"],
        "It was rebuilt after a flood three years ago.": ["rebuilt DURING three years ago"],
        "Sales declined to $85 million from $93 million a year earlier.": ["no time declined"],
        "The clerk denied stealing the money.": ["stealing is denied", "denied is None"],
        "He could not be reached for comment.": ["reached BEFORE t0", "reached is NEG"],
        "The firm was not aware of the fraud.": ["aware is NEG", "fraud is POS"],
        "Did he kill her?": ["kill is asked"],
        "He resigned. Before that he sold his shares.": ["resigned AFTER sold"],
        "She sold the 1998 house.": ["no time sold"],
        "Two days before the fire, inspectors warned the firm.": ["no time warned"],
        "He has led the firm since the 1980s.": ["led OVERLAPPED_BY the 1980s"],
        "The scandal will hurt the party.": ["scandal NON_DETERMINABLE t0", "hurt AFTER t0"],
        "The meeting will take place.": ["meeting AFTER t0"],
        "An election is expected next autumn.": [
            *("election DURING next autumn", "expected COVERS t0"),
        ],
        "The vote was postponed until Monday.": ["postponed BEFORE t0", "vote AFTER t0"],
        "The king died at 6 a.m. today, and his son will speak at 8 p.m. today.": [
            *("died BEFORE t0", "speak AFTER t0"),
        ],
        "Police arrested a man. He robbed a bank in 1998.": ["no link arrested robbed"],
        "The charter was sealed in 1215. Four copies survive today.": ["survive COVERS t0"],
    },
    "hr": {
        "Gradonačelnik je rekao da će se škola otvoriti 5. lipnja.": [
            *("rekao BEFORE t0", "otvoriti AFTER t0", "rekao BEFORE otvoriti"),
        ],
        "Brod je potonuo. Dva dana kasnije ronioci su pronašli olupinu.": [
            "potonuo BEFORE pronašli",
        ],
        "Ivan je stigao 2009. i otišao 2001. godine.": ["stigao AFTER otišao"],
        "Vatrogasci su spasili crkvu. Crkva je izgorjela 1962. godine.": [
            "no link spasili izgorjela"
        ],
        "Policija je stigla, ali nije nikoga uhitila.": ["stigla is POS", "no uhitila"],
        "Ivan je otišao. Prije toga je prodao kuću.": ["otišao AFTER prodao"],
        "Odluka se očekuje u ponedjeljak.": ["Odluka AFTER t0"],
        "Sjednica je odgođena do petka.": ["Sjednica is intended", "odgođena BEFORE t0"],
        "Dva dana prije požara inspektori su upozorili tvrtku.": ["no time upozorili"],
        "Vlasnik je rekao istinu. Tvornica je obnovljena.": ["no link rekao obnovljena"],
    },
    "de": {
        "Der Bürgermeister sagte, die Schule werde am 5. Juni öffnen.": [
            *("sagte BEFORE t0", "öffnen AFTER t0", "sagte BEFORE öffnen", "öffnen DURING 5. Juni"),
        ],
        "Das Schiff sank. Zwei Tage später fanden Taucher das Wrack.": ["sank BEFORE fanden"],
        "Er ging nach Hause, nachdem er den Vertrag unterschrieben hatte.": [
            "ging AFTER unterschrieben",
        ],
        "Die Polizei kam, hat aber niemanden verhaftet.": ["kam is POS", "no verhaftet"],
        "Das Gericht entscheidet heute um 15 Uhr.": ["entscheidet AFTER t0"],
        "Er floh. Später sagte er, er habe das Geld erhalten.": ["floh BEFORE sagte"],
        "Die Sitzung wurde auf Freitag verschoben.": ["Sitzung AFTER t0"],
        "Die Wahl findet im nächsten Herbst statt.": ["Wahl AFTER t0"],
        "Sie trat gestern zurück. Sie flog nach Rom, wo sie bis Sonntag blieb.": [
            "no link trat flog"
        ],
    },
}


def statements(record):
    events = [event["word"] for event in record["events"]]
    names = dict(enumerate(events)) | {t["id"]: t.get("word", t["id"]) for t in record["times"]}
    for link in (*record["relations"], *record["time_relations"]):
        yield f"{names[link['source']]} {link['type']} {names[link['target']]}"
    linked = {(link["source"], link["target"]) for link in record["relations"]}
    unlinked = set(itertools.combinations(range(len(events)), 2)) - linked
    yield from (f"no link {events[a]} {events[b]}" for a, b in unlinked)
    timed = {link["source"] for link in record["time_relations"] if link["target"] != "t0"}
    yield from (f"no time {word}" for place, word in enumerate(events) if place not in timed)
    for event in record["events"]:
        yield from (f"{event['word']} is {event.get(key)}" for key in ("polarity", "modality"))
    yield from (f"no {word}" for word in record["text"].strip(".").split() if word not in events)


@pytest.mark.parametrize("lang", [pytest.param(lang, marks=needs_model(lang)) for lang in CASES])
def test_what_a_reader_would_say_of_each_text(graph, cli, tmp_path, lang):
    texts = write(tmp_path / "a.jsonl", "\n".join(json.dumps({"text": t}) for t in CASES[lang]))
    found = cli("events", texts, "--lang", lang, "--date", DATE, "--format", "jsonl").out
    records = [json.loads(line) for line in found.splitlines()]
    missing = {r["text"]: set(CASES[lang][r["text"]]) - set(statements(r)) for r in records}
    assert {text: lacking for text, lacking in missing.items() if lacking} == {}

    for record in records:
        dated = [link["source"] for link in record["time_relations"] if link["target"] == "t0"]
        assert dated == list(range(len(record["events"])))
    verbgraph.load(write(tmp_path / "found.jsonl", found), lang=lang)
    assert verbgraph.check("found") == []


@needs_model("en")
def test_no_kind_of_date_leads_to_a_conflict(graph, tmp_path):
    text = "He will leave in June 2011. She left in July 2011."
    dates = ["2012-03-14T10:00Z", "2012-03-14 10:00", "2011", "14.3.2012."]
    lines = (json.dumps({"id": date, "text": text, "date": date}) for date in dates)
    found = verbgraph.events(write(tmp_path / "a.jsonl", "\n".join(lines)), "en")
    assert set(found.links.filter(target="t0")["document"]) == set(dates[:3])
    with (tmp_path / "found.jsonl").open("wb") as out:
        verbgraph.write_event_jsonl(found, out)
    verbgraph.load(tmp_path / "found.jsonl", lang="en")
    assert verbgraph.check("found") == []


def test_polarity_and_modality_survive_the_graph_and_timeml(graph, tmp_path):
    event = {"start": 12, "end": 17, "class": "OCCURRENCE", "polarity": "neg", "modality": "may"}
    line = json.dumps({"id": "d", "text": "She may not leave.", "events": [event]})
    verbgraph.load(write(tmp_path / "a.jsonl", line), lang="en")
    verbgraph.export("a", "timeml", tmp_path / "b")
    verbgraph.load(tmp_path / "b", lang="en")
    marks = "MATCH (e:Event) RETURN e.resource, e.polarity, e.modality ORDER BY e.resource"
    assert verbgraph.query(cypher=marks).rows == [("a", "NEG", "may"), ("b", "NEG", "may")]
