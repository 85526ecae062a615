import unicodedata

import pytest

from tests.support.corpora import SHARED, needs_shared, write
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.loaders.aspect import read_labels, read_similarities

CLEAN = "verb\tclass\nessen\taccomplishment_affected_subject\nhämmern\tactivity\n"


def labels(tmp_path, text, column="class"):
    return read_labels(write(tmp_path / "gold.csv", text), column, "utf-8", SILENT).rows()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\t", " ;").replace("\n", "; \r\n"),
        unicodedata.normalize("NFD", CLEAN.upper().replace("\t", ",")),
        "My verbs\n\n" + CLEAN + "\t\nhämmern\tactivity\nsein\t\nhaben\tnone\n",
        "Note,Class,Verb\nx,Accomplishment (affected subject),essen\n,activity,Hämmern",
        ";other;class\r\nhämmern ;1;5\r\nessen ;0;4\r\nsein ;3;0\r\n",
        "verb,class\nessen,Accomplishments With an Affected Subject\nhämmern,Activities",
        "verb;class\nessen;4.0\nhämmern;5,0\nsein;0.0",
    ],
)
def test_a_table_as_spreadsheets_save_it(tmp_path, text):
    assert labels(tmp_path, text) == [
        ("essen", "accomplishment_affected_subject"),
        ("hämmern", "activity"),
    ]


def test_a_verb_of_two_words_may_be_joined_in_any_way(tmp_path):
    text = "verb,class\ngive_up,2\ngive\N{NO-BREAK SPACE}up,achievements\ngive  up,2"
    assert labels(tmp_path, text) == [("give up", "achievement")]


def test_notes_say_how_codes_are_read_and_which_verbs_have_no_class(tmp_path):
    notes, reporter = [], Reporter()
    reporter.note = notes.append
    path = write(tmp_path / "gold.csv", "verb,class\nsein,\nsein,3\nhaben,\nbauen,1")
    read_labels(path, "class", "utf-8", reporter)
    assert notes == [
        f"{path}: left out, having no class: haben.",
        f"{path}: reading 1 as accomplishment, 3 as state.",
    ]


@pytest.mark.parametrize("column", ["Verb", "line", ""])
def test_a_column_that_cannot_hold_classes_is_refused(tmp_path, column):
    with pytest.raises(InputError, match=r"`aspect\.column=` cannot be"):
        labels(tmp_path, "verb,line\nessen,4", column)


@needs_shared
def test_the_authors_own_file_says_what_the_clean_one_does():
    folder = SHARED / "gold" / "aspect"
    own, clean = (
        read_labels(folder / name, "MR", "utf-8", SILENT).rows()
        for name in ("de-95-verbs-original.csv", "de-95-verbs.tsv")
    )
    assert (len(own), own) == (95, clean)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "a\tevent\nb\t9\n", r"csv:4: 'event' is no aspect class.\n.*csv:5: '9' is no"),
        (CLEAN + "Hämmern\tstate\n", "csv:4: 'hämmern' is both activity and state"),
        (CLEAN + "\tstate\n", "csv:4: verb is empty"),
        ("verb,MR\nessen,4\n", "`aspect.column=`"),
        ("verb,class\nessen,\n", "gives no verb a class"),
        ("verb,class\n", "gives no verb a class"),
        ("", "no header row"),
        (CLEAN.encode("cp1252"), "(?s)csv:3: .*`aspect.encoding=`"),
    ],
)
def test_a_faulty_table_is_explained(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        labels(tmp_path, text)


@pytest.mark.parametrize(
    ("rows", "message"),
    [("a;b;-0,5", "csv:2: .* is negative"), ("a;b;near", "is not a number"), ("", "no pair")],
)
def test_a_faulty_similarity_table_is_explained(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        read_similarities(write(tmp_path / "a.csv", f"noun1;noun2;similarity\n{rows}"), "utf-8")
