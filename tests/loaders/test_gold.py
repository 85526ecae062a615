import unicodedata

import pytest

from tests.support.corpora import SHARED, needs_shared, write
from verbgraph.kg.base.errors import InputError
from verbgraph.loaders.gold import read_gold

S, A, W, B, N = "similarity", "antonymy", "intensity", "happens-before", "none"
PLAIN = "verb1\tverb2\trelation\nći\tb\tantonymy\nd\tc\thappens-before\nf\te\tnone\n"


@pytest.fixture
def read(tmp_path):
    def rows(text, **options):
        return set(read_gold(write(tmp_path / "gold.csv", text), **options).rows.iter_rows())

    return rows


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        unicodedata.normalize("NFD", PLAIN.upper()),
        "My labels;;\n;;\n" + PLAIN.replace("\t", ";") + ";;\n",
        PLAIN.replace("relation", "Label").replace("\t", ", ") + "b, ći, opposite\ng, h,\n",
        "verb1,verb2,labels\nći,b,A\nd,c,B\ne,f,N\n",
        PLAIN + "g\th\tNA\ni\tj\tnan\nk\tl\t#N/A\n",
        "verb1,verb2,relation,order\nći,b,ant,indef\nc,d,pre,after\ne,f,tmp,during\n",
    ],
)
def test_every_way_to_save_the_labels_gives_the_same(read, text):
    assert read(text) == {("b", A, "ći"), ("d", B, "c"), ("e", N, "f")}


@pytest.mark.parametrize("cell", ["BIS", "BI", "intensity, happens before", "weaker than + B"])
def test_a_cell_may_hold_several_labels(read, cell):
    assert read(f"verb1\tverb2\trelation\nb\ta\t{cell}") == {
        ("b", B, "a"),
        ("b", W, "a"),
        ("a", S, "b"),
    }


def test_a_score_alone_decides_similarity(read):
    text = "verb1;verb2;score;relation\na;b;6,0;NONE\nc;d;5,9;SYNONYMS\ne;f;1;ANTONYMS\n"
    assert read(text) == {("a", S, "b"), ("c", N, "d"), ("e", A, "f")}
    assert ("c", S, "d") in read(text, min_score=5)


def test_other_resources_relations_are_left_out_unless_mapped(read):
    text = "verb1,verb2,relation\na,b,synonym\nc,d,causes\n"
    assert read(text) == {("a", S, "b")}
    assert ("c", "enablement", "d") in read(text, labels={"Causes": "enablement"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN + "a\tb\tsimlar\n", r"gold.csv:5: 'simlar' is not a relation"),
        (PLAIN + "a\tb\tnein\n", r"gold.csv:5: 'nein' is not a relation"),
        (PLAIN + "a\t\tnone\n", r"gold.csv:5: verb2 is empty"),
        ("verb1,verb2,relation\na,b,\n", "no labelled pair"),
        ("verb1,verb2\n", "no labelled pair"),
        ("verb1,verb2,order\na,b,soon\n", "gold.csv:2: 'soon' is not an order"),
        ("verb1,verb2,score\na,b,high\n", "gold.csv:2: score 'high' is not a number"),
        ("a,b,none\n", "no header row"),
    ],
)
def test_a_faulty_table_is_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@needs_shared
def test_the_public_gold_files_are_read():
    golds = {path.stem: read_gold(path) for path in (SHARED / "gold" / "relations").glob("*.tsv")}
    assert all({S, A} & set(gold.relations) for gold in golds.values())
    assert golds["en-simverb"].relations == (S, A)
    assert ("play", B, "win") in golds["en-tremper-frank"].rows.rows()
