"""What a parsed corpus states about its documents."""

import pytest

from tests.support.corpora import PACK, parse, sentence, write
from verbgraph.kg.base.progress import SILENT
from verbgraph.loaders.corpus.columns import parse_shard
from verbgraph.loaders.corpus.files import find_files
from verbgraph.loaders.corpus.shards import cut, gather
from verbgraph.loaders.corpus.sources import open_source

WORDS = sentence("baka:nsubj peče/peći tekst:obj")
TAGGED = f"<s>\n{WORDS[:-1]}</s>\n"


def described(table):
    """Return each sentence's document, date and metadata."""
    stated = table.metadata().rows_by_key("sentence")
    return [
        (document, date, dict(stated.get(number, [])))
        for number, document, date in table.documents()["sentence", "document", "date"].rows()
    ]


def test_a_comment_holds_until_it_is_restated_or_its_document_ends():
    text = (
        f"# newdoc id = a\n# meta::Genre = news\n# speaker = X\n"
        f"# sent_id = 1\n# text = a = b\n{WORDS}"
        f"# speaker = Y\n{WORDS}# newdoc id = b\n# newdoc year = 1919\n{WORDS}"
    )
    assert described(parse(text).table) == [
        ("a", None, {"genre": "news", "speaker": "X"}),
        ("a", None, {"genre": "news", "speaker": "Y"}),
        ("b", "1919", {"date": "1919", "year": "1919"}),
    ]


def test_an_attribute_holds_until_its_element_ends():
    named = TAGGED.replace("<s>", '<s>\n<name type="PER">')
    text = (
        f"""<text year="2001" title='A &amp; B'>\n<speech id="u" who="X">\n<p type="q">\n{named}"""
        f'</p>\n</speech>\n<speech id="v" who="-">\n{TAGGED}</speech>\n</text>\n'
        f'<text id="w">\n{TAGGED}'
    )
    outer = {"date": "2001", "year": "2001", "title": "A & B"}
    assert described(parse(text, name="a.vert").table) == [
        ("u", "2001", outer | {"who": "X", "p.type": "q"}),
        ("v", "2001", outer),
        ("w", None, {}),
    ]
    assert parse(text, name="a.vert").table.documents()["title"].to_list() == [
        "A & B",
        "A & B",
        None,
    ]


@pytest.mark.parametrize(
    ("comments", "date"),
    [
        ("meta::dateCollected = 2020-01-01\n# meta::dateCreated = 2015-06-10", "2015-06-10"),
        ("year = 2015\n# Date = 10. 6. 2015.", "2015-06-10"),
        ("pub_date = 2015/06/10 12:00", "2015-06-10"),
        ("datefrom = 20150610", "2015-06-10"),
        ("date = 2015-06-10T12:00", "2015-06-10T12:00"),
        ("date = 06/10/2015", "06/10/2015"),
        ("date = 6/13/2015", "2015-06-13"),
        ("date = June 10, 2015", "2015-06-10"),
        ("timestamp = 1433937600000", "2015-06-10"),
        ("year = 2015.0", "2015"),
        ("published = true", None),
    ],
)
def test_a_date_is_found_under_its_usual_names(comments, date):
    assert parse(f"# newdoc\n# {comments}\n{WORDS}").table.documents()["date"].item() == date


@pytest.mark.parametrize(
    ("name", "document"),
    [
        ("a.conllu", "# newdoc id = d{0}\n# newdoc date = 200{0}\n" + WORDS * 9),
        (
            "a.vert",
            '<text date="200{0}">\n<speech id="d{0}">\n' + TAGGED * 9 + "</speech>\n</text>\n",
        ),
    ],
    ids=["conllu", "vertical"],
)
@pytest.mark.parametrize("size", [300, 1_100])
def test_a_document_keeps_its_metadata_across_shards(tmp_path, name, document, size):
    (file,) = find_files([write(tmp_path / name, "".join(map(document.format, "123")))], SILENT)
    source = open_source(file, "utf-8", None)
    shards = list(gather(cut(source, source.format, size)))
    assert len(shards) > 1
    found = [row for shard in shards for row in described(parse_shard(shard, PACK).table)]
    assert found == [
        (f"d{n}", f"200{n}", {"date": f"200{n}", "year": f"200{n}"})
        for n in "123"
        for _ in range(9)
    ]
