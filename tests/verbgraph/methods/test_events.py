"""`events`, `train events` and `eval events`."""

import gzip
import json
import re
import unicodedata

import pytest

import verbgraph
from tests.support.corpora import write
from tests.support.event_texts import links_by_word, needs_parser

NEWS = "Uhićenje u Splitu\nPolicija je jučer uhitila muškarca nakon što je opljačkao banku.\n"
VERBS = ["kupio", "prodao", "pročitao", "napisao", "izgubio", "pronašao"]


def record(number, name="d"):
    """Someone said that someone did something. Every other relation is written backwards."""
    verb = VERBS[number % len(VERBS)]
    text = f"Svjedok {name}{number} je rekao da je Ivan {verb} knjigu."
    events = [
        {"start": text.index(word), "end": text.index(word) + len(word), "class": kind}
        for word, kind in (("rekao", "REPORTING"), (verb, "OCCURRENCE"))
    ]
    source, kind = (0, "AFTER") if number % 2 else (1, "BEFORE")
    relations = [{"source": source, "target": 1 - source, "type": kind}]
    return {"id": f"{name}{number}", "text": text, "events": events, "relations": relations}


def jsonl(path, records):
    return write(path, "\n".join(map(json.dumps, records)))


@pytest.fixture
def data(tmp_path):
    return jsonl(tmp_path / "data.jsonl", map(record, range(12)))


def f1s(scores, classifier):
    return dict(scores.filter(classifier=classifier)["row", "f1"].rows())


@needs_parser
def test_a_text_is_annotated_loaded_and_read_as_a_timeline(graph, cli, tmp_path):
    text = write(tmp_path / "vijest.txt", NEWS)
    options = ("--lang", "hr", "--date", "2012-10-10", "--format")
    rows = {row["word"]: row for row in json.loads(cli("events", text, *options, "json").out)}
    assert (rows["jučer"]["value"], rows["uhitila"]["sentence"]) == ("2012-10-09", 2)
    assert f"AFTER {rows['opljačkao']['id']}" in rows["uhitila"]["relations"]

    annotated = write(tmp_path / "news.jsonl", cli("events", text, *options, "jsonl").out)
    assert cli("load", annotated, "--lang", "hr").code == cli("check", "news").code == 0
    steps = json.loads(cli("query", "timeline", "document=vijest", "--format", "json").out)
    timeline = [step["word"] for step in steps]
    assert timeline.index("opljačkao") < timeline.index("uhitila")


@needs_parser
@pytest.mark.parametrize("method", ["best", "paper"])
def test_english_has_timemls_classes(tmp_path, method):
    text = write(tmp_path / "a.txt", "Officials said the plane crashed. They\nwant to leave.")
    found = verbgraph.events(text, "en", method=method)
    classes = dict(found.events["word", "class"].rows())
    assert (classes["said"], classes["want"]) == ("REPORTING", "I_STATE")
    assert ("said", "AFTER", "crashed") in links_by_word(found)


@needs_parser
def test_a_text_as_windows_saves_it_gives_the_same_result(tmp_path):
    saved = "\ufeff" + unicodedata.normalize("NFD", NEWS).replace("\n", "\r\n")
    clean = verbgraph.events(write(tmp_path / "a.txt", NEWS), "hr")
    other = verbgraph.events(
        write(tmp_path / "b/a.TXT", saved.encode("utf-16-le")), "hr", encoding="utf-16-le"
    )
    assert len(clean.events) > 1
    assert other.events.equals(clean.events)


@needs_parser
@pytest.mark.parametrize("text", ["", " \n", "..."])
def test_a_text_without_events(tmp_path, text):
    found = verbgraph.events(write(tmp_path / "a.txt", text), "hr")
    assert (len(found.documents), len(found.events), len(found.links)) == (1, 0, 0)


@needs_parser
def test_kept_events_stay_as_given_and_their_relations_are_ignored(cli, tmp_path):
    given = record(0)
    given["events"] = [
        {**given["events"][1], "class": "STATE", "verb": "kupovati", "confidence": 0.12345},
        {**given["events"][0], "class": None},
    ]
    given["relations"] = [{"source": 0, "target": 1, "type": "OVERLAP"}]
    path = jsonl(tmp_path / "a.jsonl", [given])
    found = json.loads(
        cli("events", path, "--lang", "hr", "--keep-events", "--format", "jsonl").out
    )
    assert [(e["word"], e["class"], e["verb"], e.get("confidence")) for e in found["events"]] == [
        ("kupio", "STATE", "kupovati", 0.12345),
        ("rekao", "REPORTING", "reći", None),
    ]
    assert [(r["source"], r["type"], r["target"]) for r in found["relations"]] == [(1, "AFTER", 0)]


@needs_parser
@pytest.mark.parametrize("keep_events", [True, False])
def test_marked_sentences_decide_which_events_are_related(tmp_path, keep_events):
    # The first has two full stops, and the other two have none between them.
    sentences = ["Ivan je <došao>. Zatim je <sjeo>.", "Ana je <pjevala>", "a Marko je <plesao>."]
    marked = (
        "<s>" + re.sub(r"<(\w+)>", r'<EVENT eid="\1">\1</EVENT>', text) + "</s>"
        for text in sentences
    )
    timeml = write(tmp_path / "a.tml", f"<TimeML>{' '.join(marked)} Kraj. Hvala.</TimeML>")
    # The paper's method makes no links between sentences.
    found = verbgraph.events(timeml, "hr", method="paper", keep_events=keep_events)
    spans = [(0, 29), (30, 44), (45, 63), (64, 69), (70, 76)]
    assert found.sentences["start", "end"].rows() == spans
    assert [(a, b) for a, _, b in links_by_word(found)] == [("došao", "sjeo")]

    overlapping = [{"start": start, "end": end} for start, end in ((0, 29), (3, 9), (22, 44))]
    line = {"text": found.documents["text"][0], "sentences": overlapping}
    again = verbgraph.events(jsonl(tmp_path / "a.jsonl", [line]), "hr")
    assert again.sentences["start", "end"].rows() == spans


@needs_parser
@pytest.mark.parametrize(
    ("method", "classifier"), [("best", None), *(("paper", c) for c in ("svm", "nb", "knn"))]
)
def test_a_trained_model_is_stored_and_knows_only_its_data(data, tmp_path, method, classifier):
    valence = write(tmp_path / "v.csv", "Lemma;Class\r\nReći;say\r\nreći;tell\r\n")
    options = {"method": method, "classifier": classifier, "valence": valence}
    model = verbgraph.train_events(data, "hr", out=tmp_path / "m.npz", **options)
    assert verbgraph.train_events(data, "hr", **options).read_bytes() == model.read_bytes()
    found = verbgraph.events(jsonl(tmp_path / "new.jsonl", [record(0, "new")]), "hr", model=model)
    assert links_by_word(found) == {("rekao", "AFTER", "kupio")}


@needs_parser
def test_documents_without_relations_teach_none(tmp_path):
    data = jsonl(tmp_path / "a.jsonl", (record(n) | {"relations": []} for n in range(6)))
    found = verbgraph.events(data, "hr", model=verbgraph.train_events(data, "hr"))
    assert set(found.links["type"]) == {"NON_DETERMINABLE"}


@needs_parser
def test_the_papers_tables(cli, data):
    lines = cli("eval", "events", data, "--lang", "hr", "--method", "paper", "--folds", 2).out
    rows = [line.split() for line in lines.splitlines()]
    assert rows.count(["count", "baseline", "nb", "knn", "svm"]) == 2
    assert ["AFTER", "12", *["100.00", "±", "0.00"] * 4] in rows
    assert "Table 3" in lines


@needs_parser
def test_no_fold_learns_from_the_documents_that_it_scores(tmp_path):
    # Each verb is in one document, so a baseline that knows any of them has seen its test.
    data = jsonl(tmp_path / "a.jsonl", map(record, range(len(VERBS))))
    scores = f1s(verbgraph.evaluate_events(data, "hr", folds=3, classifier="baseline"), "baseline")
    assert (scores["REPORTING"], scores["OCCURRENCE"], scores["Event classification"]) == (
        1,
        0,
        0.5,
    )
    assert scores["Event identification"] == pytest.approx(2 / 3, abs=0.001)


@needs_parser
def test_matres_scores_start_points_on_a_test_set(data, tmp_path):
    for number, verb in enumerate(VERBS[:4]):
        write(
            tmp_path / "test" / f"t{number}.tml",
            f"""<TimeML><DOCID>t{number}</DOCID><TEXT>Svjedok je
            <EVENT eid="e1" class="REPORTING">rekao</EVENT> da je Ivan
            <EVENT eid="e2" class="OCCURRENCE">{verb}</EVENT> knjigu.</TEXT>
            <MAKEINSTANCE eventID="e1" eiid="ei1"/>
            <MAKEINSTANCE eventID="e2" eiid="ei2"/></TimeML>""",
        )
    lines = ["t0 a b 1 2 AFTER", "t1 a b 2 1 BEFORE", "t2 a b 1 2 BEFORE", "t3 a b 1 2 VAGUE"]
    matres = write(tmp_path / "matres.txt", "\n".join(lines).replace(" ", "\t"))
    scores = verbgraph.evaluate_events(data, "hr", test=tmp_path / "test", matres=matres)
    # Two of four answers are right, and there were three to find.
    assert f1s(scores, "logistic")["All pairs"] == pytest.approx(2 * 2 / (4 + 3), abs=0.001)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("events none.txt --lang hr", "none.txt does not exist"),
        ("events a.conllu --lang hr", "use `verbgraph build`"),
        ("events cp1250.txt --lang hr", "cp1250.txt:1"),
        ("events a.txt --lang hr --date 10.10.2012", "2012-10-08"),
        ("events a.txt --lang hr --method fast", "best, paper"),
        ("train events bare.jsonl --lang hr", "have no events"),
        ("train events data.jsonl --lang hr --classifier svm", "no classifier 'svm'"),
        ("train events data.jsonl --lang hr --valence a.txt", "lemma, class"),
        ("train events data.jsonl --lang hr --silver data.jsonl", "is in two sets"),
        ("eval events --lang hr", "no documents"),
        ("eval events data.jsonl --lang hr --folds 13", "cannot make 13 folds"),
        ("eval events data.jsonl --lang hr --test data.jsonl", "is in two sets"),
        ("eval events data.jsonl --lang hr --model m.npz", "trained already"),
    ],
)
def test_bad_input_is_refused(cli, data, tmp_path, monkeypatch, command, message):
    monkeypatch.chdir(tmp_path)
    for name in ("a.txt", "a.conllu"):
        write(tmp_path / name, NEWS)
    write(tmp_path / "cp1250.txt", NEWS.encode("cp1250"))
    jsonl(tmp_path / "bare.jsonl", [{"text": NEWS}])
    assert message in cli(*command.split()).refusal()


@needs_parser
def test_each_file_of_a_folder_is_read_once_and_as_its_last_ending_says(cli, tmp_path):
    folder = tmp_path / "texts.txt"
    write(folder / "old.txt" / unicodedata.normalize("NFD", "č.txt"), NEWS)
    write(folder / "a.txt.bak", NEWS)
    write(folder / ".ipynb_checkpoints" / "a-checkpoint.txt", NEWS)
    jsonl(folder / ".ipynb_checkpoints" / "a-checkpoint.jsonl", [record(0)])
    jsonl(folder / "a.txt.jsonl", [record(0)])
    (folder / "b.txt.gz").write_bytes(gzip.compress(NEWS.encode()))
    outcome = cli("events", folder, "--lang", "hr", "--format", "jsonl")
    assert [json.loads(line)["id"] for line in outcome.out.splitlines()] == ["b", "č", "d0"]
    assert "1 file(s)" in outcome.err


@needs_parser
def test_every_command_reads_jsonl_in_the_named_encoding(tmp_path):
    def saved(name):
        lines = (json.dumps(record(n, name), ensure_ascii=False) for n in range(4))
        return write(tmp_path / f"{name}.jsonl", "\n".join(lines).encode("cp1250"))

    data, silver = saved("d"), saved("s")
    assert "pročitao" in verbgraph.events(data, "hr", encoding="cp1250").events["word"]
    options = {"method": "paper", "classifier": "nb", "silver": silver, "encoding": "cp1250"}
    assert verbgraph.train_events(data, "hr", out=tmp_path / "m.npz", **options).is_file()
    assert len(verbgraph.evaluate_events(data, "hr", folds=2, **options))


@needs_parser
def test_a_date_that_names_no_day_is_reported(cli, tmp_path):
    dated = [record(n) | {"date": day} for n, day in enumerate(("2012-10-10", "10.10.2012."))]
    outcome = cli("events", jsonl(tmp_path / "a.jsonl", dated), "--lang", "hr")
    assert "1 document(s) have a date such as '10.10.2012.'" in outcome.err
