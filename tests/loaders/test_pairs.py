import unicodedata

import pytest

import verbgraph
from tests.support.corpora import ODD_LEMMAS, SHARED, facts, needs_shared, publish_candidates, write
from verbgraph.kg.schema.verbs import RELATIONS

CLEAN = "verb1\trelation\tverb2\tconfidence\n"
CLEAN += "čitati\tsimilarity\tpisati\t0.5\nraniti\tintensity\tubiti\t1.25\n"
EXPECTED = [("raniti", "intensity", "ubiti", 1.25), ("pisati", "similarity", "čitati", 0.5)]
COMMAS, SEMICOLONS = (CLEAN.replace("\t", separator) for separator in ",;")
DUMP = "# a comment\nčitati [similar] pisati :: 0.500000\nubiti [stronger-than] raniti :: 1.25\n"


def loaded(path, **options):
    (resource,) = verbgraph.load(path, **options)
    return [row[:4] for row in verbgraph.relations(resource.name).iter_rows()]


SAVED_AS = {
    "tabs": CLEAN,
    "commas": COMMAS,
    "commas and spaces": COMMAS.replace(",", " , "),
    "semicolons and decimal commas": SEMICOLONS.replace(".", ","),
    "bom and crlf": "\ufeff" + SEMICOLONS.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "nfd": unicodedata.normalize("NFD", CLEAN),
    "a title row": 'sep=;\n"My pairs, 2027";;;\n;;;\n' + SEMICOLONS,
    "empty rows and columns": "\n" + SEMICOLONS.replace("\n", ";;\n;;;;;\n\n"),
    "quoted": "".join('"' + line.replace("\t", '","') + '"\n' for line in CLEAN.splitlines()),
    "capitals": CLEAN.replace("verb", "Verb ").replace("similarity", "SIMILAR_TO"),
    "other order": "confidence,verb2,id,verb1,relation\n"
    ".5,čitati,1,pisati,similar\n1.25,raniti,2,ubiti,stronger than",
    "repeats": CLEAN + "pisati\tsimilarity\tčitati\t0.1\nx\tnone\ty\t0\n",
    "unicode text": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "from r": '"","verb1","relation","verb2","confidence","pmi"\n'
    '"1","čitati","similarity","pisati",0.5,NA\n"2","raniti","intensity","ubiti",1.25,NA\n',
    "verbocean": DUMP,
    "verbocean with cr": DUMP.replace("\n", "\r"),
    "verbocean, as Windows saves it": "\ufeff" + DUMP.replace("\n", " \r\n\r\n"),
    "verbocean, both orders": DUMP + "pisati [similar] čitati :: 0.5\na [unk] b :: 0.0\n",
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_as_people_save_it_loads_the_same(graph, tmp_path, way):
    assert loaded(write(tmp_path / "pairs.txt", SAVED_AS[way])) == EXPECTED


@pytest.mark.parametrize("missing", ["", "NA", "nan"])
def test_a_missing_confidence_is_one_however_it_is_written(graph, tmp_path, cli, missing):
    path = write(tmp_path / "p.tsv", f"{CLEAN}a\tsimilarity\tb\t{missing}\n")
    assert "1 row(s) have nothing under `confidence`, and get 1" in cli("load", path).err


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16-le"])
def test_another_encoding_is_asked_for_and_then_read(graph, tmp_path, cli, encoding):
    path = write(tmp_path / "p.csv", SEMICOLONS.encode(encoding))
    assert "--encoding" in cli("load", path).refusal()
    assert loaded(path, encoding=encoding) == EXPECTED


def test_a_wrong_encoding_is_refused_however_late_it_shows(tmp_path, cli):
    path = write(tmp_path / "p.tsv", CLEAN.replace("\nč", "\n" + "a\tsimilar\tb\t1\n" * 9000 + "č"))
    assert "is UTF-8, not cp1250" in cli("load", path, "--encoding", "cp1250").refusal()


def test_loaded_pairs_are_reported_and_never_changed(graph, tmp_path, cli):
    outcome = cli("load", write(tmp_path / "My pairs.tsv", CLEAN), "--lang", "hr")
    assert (outcome.code, "1 conflict(s)" in outcome.err) == (0, True)
    assert cli("check", "My-pairs").code == 1
    assert "evidence  none" in cli("why", "ubiti", "raniti").out


def test_files_given_one_name_become_one_resource(graph, tmp_path):
    files = [
        write(tmp_path / "a.txt", DUMP),
        write(tmp_path / "b.txt", "try [can-result-in] win :: 2"),
    ]
    assert loaded(files, name="both") == [("try", "enablement", "win", 2), *EXPECTED]
    assert [resource.name for resource in verbgraph.load(files)] == ["a", "b"]


@pytest.mark.parametrize("format", ["verbocean", "tsv"])
def test_odd_lemmas_survive_export_and_load(graph, tmp_path, format):
    publish_candidates("t", [(lemma, "happens-before", "z", 1) for lemma in ODD_LEMMAS])
    verbgraph.export("t", format, tmp_path / "back.txt")
    verbgraph.load(tmp_path / "back.txt")
    assert facts("back") == facts("t")
    assert verbgraph.verb("=SUM(A1)", name="back")[0].edges


@needs_shared
def test_the_real_verbocean_comes_out_as_it_went_in(graph, cli):
    def relations(text):
        rows = (line.split() for line in text.splitlines() if line and line[0] != "#")
        labels = {f"[{r.verbocean}]": r.symmetric for r in RELATIONS.values()}
        return {
            (label, *(sorted((a, b)) if labels[label] else (a, b)), score)
            for a, label, b, _, score in rows
            if label in labels
        }

    (dump,) = SHARED.glob("formats/verbocean.*")
    (resource,) = verbgraph.load(dump)
    assert (resource.name, resource.lang, resource.relations) == ("verbocean", "en", 22_306)
    assert relations(cli("export", "verbocean", "--format", "verbocean").out) == relations(
        dump.read_text()
    )


def test_a_files_own_labels_are_listed_and_can_be_mapped(graph, tmp_path, cli):
    path = write(tmp_path / "p.tsv", CLEAN.replace("intensity", "Less") + "a\tpart\tb\t1\n")
    assert "each of less, part" in cli("load", path).refusal()
    assert cli("load", path, "--label", "LESS=intensity", "--label", "part=none").code == 0
    assert facts("p") == {row[:3] for row in EXPECTED}


def test_a_score_with_many_decimals_survives_verbocean_text(graph, tmp_path, cli):
    verbgraph.load(write(tmp_path / "p.txt", "a [similar] b :: 0.000000001"))
    assert float(cli("export", "p", "--format", "verbocean").out.split()[-1]) == 1e-9


@pytest.fixture(scope="class")
def before(class_graph):
    return publish_candidates("p", [("a", "antonymy", "b", 1)])


class TestOnOneResource:
    @pytest.mark.parametrize(
        ("text", "cause"),
        [
            (CLEAN + "a\tlikes\tb\t1\n", "p.txt:4: 'likes' is not a relation"),
            (CLEAN + "a\tsimilarity\n", "p.txt:4: verb2 is empty"),
            (CLEAN + "a\tsimilarity\tb\thigh\n", "p.txt:4: confidence 'high' is not a number"),
            (CLEAN + "a\tsimilarity\tb\tInf\n", "p.txt:4: confidence 'Inf' is not a number"),
            (
                CLEAN + "a\tsimilarity\tb\t1,234\n",
                "p.txt:4: confidence '1,234' can be read in two ways",
            ),
            (COMMAS + "a,similarity,b,0,5\n", "p.txt:4: '5' is past the header's last column"),
            (
                CLEAN + '"a\tsimilarity\tb\t1\nc\tsimilarity\td\t1\n',
                "p.txt:4: the row cannot be read",
            ),
            (
                SEMICOLONS.replace("0.5", "0,5").replace("1.25", "1.250"),
                "p.txt:3: confidence '1.250'",
            ),
            (
                "verb1;relation;verb2;frequency\na;similarity;b;12.000",
                "p.txt:2: frequency '12.000'",
            ),
            (CLEAN + 'a\tsimilarity\t"b\t1\nc\tsimilarity\td\t1"\n', "p.txt:4: a quote in the row"),
            (CLEAN.partition("\n")[2], "no header row"),
            (CLEAN.partition("\n")[0], "has no relation"),
            ("", "no header row"),
            (DUMP + "a [similar] b\n", "p.txt:4: 'a [similar] b' is not a VerbOcean line"),
            (DUMP + "a [likes] b :: 1\n", "p.txt:4: 'likes' is not a relation"),
        ],
    )
    def test_a_malformed_file_is_placed_and_changes_nothing(
        self, before, tmp_path, cli, text, cause
    ):
        assert cause in cli("load", write(tmp_path / "p.txt", text)).refusal()
        assert verbgraph.resources() == [before]
