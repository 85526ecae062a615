"""Text as it comes from PDFs, e-books and TEI gives clean paragraphs."""

import json
import random
import re
import textwrap

import pytest

import verbgraph
from tests.support.corpora import DEMO_SENTENCES, PACK, needs_model, write
from verbgraph.corpus.parses import parsed_files
from verbgraph.corpus.workers import threads
from verbgraph.kg.base.progress import SILENT
from verbgraph.loaders.corpus.columns import parse_shard
from verbgraph.loaders.corpus.files import FoundFile
from verbgraph.loaders.corpus.shards import cut, gather
from verbgraph.loaders.corpus.sources import open_source
from verbgraph.loaders.raw import prose
from verbgraph.loaders.raw.documents import read_documents
from verbgraph.loaders.raw.models import find_model
from verbgraph.loaders.raw.passages import passages
from verbgraph.loaders.raw.prose import read_prose

PARAGRAPHS = [" ".join(DEMO_SENTENCES[start : start + 12]) for start in range(0, 120, 12)]
TEI = """<?xml version="1.0" encoding="{encoding}"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:id="mlin">
<teiHeader><fileDesc><titleStmt><title>Mlin</title><author><forename>A</forename><surname>Bé</surname>
</author></titleStmt><publicationStmt><date when="2021-03-04"/></publicationStmt>
<sourceDesc><bibl><date>1950</date></bibl><bibl><date>Zagreb, 1871.</date></bibl></sourceDesc>
</fileDesc></teiHeader>
<text><front><p>Predgovor.</p></front><body>{body}</body></text></TEI>"""


def cleaned(text):
    return [" ".join(found.cleaned.text.split()) for found in read_prose(text.split("\n"))]


def read_passages(path):
    return list(passages(open_source(FoundFile(path, path.name), "utf-8", None), "text"))


def typeset(paragraphs, width, rng):
    """Wrap text as a book does: with broken words, page numbers and a running head."""
    lines = []
    for paragraph in paragraphs:
        own = textwrap.wrap(paragraph, width, break_on_hyphens=False)
        for number in range(len(own) - 1):
            if re.match(r"[a-zčć]{6}", own[number + 1]) and rng.random() < 0.7:
                own[number] += f" {own[number + 1][:3]}{rng.choice('--¬' + chr(0xAD))}"
                own[number + 1] = own[number + 1][3:]
        lines += [*own, ""]
    pages = ("\n".join(lines[start : start + 9]) for start in range(0, len(lines), 9))
    return "".join(
        f"{page}\n\n{n}{chr(10) * 9}\fMlin, str. {n}\n\n" for n, page in enumerate(pages, 1)
    )


@pytest.mark.parametrize("width", [32, 72, 140])
@pytest.mark.parametrize("seed", range(3))
def test_a_typeset_book_gives_its_words_and_whole_sentences(monkeypatch, width, seed):
    monkeypatch.setattr(prose, "_WINDOW_LINES", 150 + seed)
    contents = [f"Poglavlje {number}" for number in range(210)]
    text = "\n".join(contents) + "\n\n" + typeset(PARAGRAPHS * 2, width, random.Random(seed))
    found = cleaned(text)
    assert found[:210] == contents
    assert " ".join(found[210:]) == " ".join(PARAGRAPHS * 2)
    assert all(paragraph[-1] in ".?!" for paragraph in found[210:])


@pytest.mark.parametrize("seed", range(5))
def test_each_clean_letter_comes_from_that_letter(seed):
    pieces = ["ab", "Č", "-", "-\n", "\xad", "\u200b", "\ufb01", " ", "\n", "\f", "\x01", "12", "."]
    lines = "".join(random.Random(seed).choices(pieces, k=3_000)).split("\n")
    for first, found in read_prose(lines):
        given = "\n".join(lines[first : first + found.raw.count("\n") + 1])
        assert found.text_in_lines.count("\n") == given.count("\n")
        assert found.text_in_lines.split() == found.text.split()
        for letter, origin in zip(found.text, found.origins(), strict=True):
            assert letter.isspace() or letter in given[origin].replace("\ufb01", "fi")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("po\xadpi\u200bti\u2060 \ufb01lm\x00i \u01c9ubav", ["popiti film i ljubav"]),
        ("می\u200cرود", None),
        (
            "HDZ-\nov i COVID-\n19 i Nord-\nAmerika i PRO-\nDAN",
            ["HDZ-ov i COVID-19 i Nord-Amerika i PRODAN"],
        ),
        ("A well-known one is well-\nknown.", ["A well-known one is well-known."]),
        ("a 500-year-\nold and out-\nof-date", ["a 500-year-old and out-of-date"]),
        ("a 5\u2010year\u2010\nold", ["a 5\u2010year\u2010old"]),
        ("der Ein-\nund Ausgang", ["der Ein- und Ausgang"]),
        ("Pro- dao je - a ne prodao- kaže. Prodao!", ["Prodao je - a ne prodao- kaže. Prodao!"]),
        ("Vlada pala nakon glasanja u saboru\nPremijer je otišao.", None),
        (
            "so we went to the shop\nok\nand then what did you all do there that evening\n"
            "we ate it all",
            None,
        ),
    ],
)
def test_cleaning(text, expected):
    assert cleaned(text) == (expected or text.split("\n"))


@pytest.mark.parametrize("start", ["*** START OF THE", "***START OF THIS"])
def test_a_gutenberg_licence_is_left_out(start):
    book = (
        f"The Project Gutenberg eBook of A\n\nAnyone may copy it.\n\n{start} "
        "PROJECT GUTENBERG EBOOK A ***\n\nIt rained.\n\nEnd of Project Gutenberg's A\n\n"
        "*** END OF THE PROJECT "
        "GUTENBERG EBOOK A ***\n"
        + "Please donate.\n" * 1_200
        + "Subscribe to hear about new eBooks.\n"
    )
    assert cleaned(f"Mine.\n{book}{book}") == ["Mine.", "It rained.", "It rained."]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "<div><head>I.</head><p>Mli<pb n='2' break='no'/>nar <hi>me</hi>lje"
            "<note>Ne.</note> ži-\n<lb/>to"
            " i <choice><sic>sob</sic> <corr>zob</corr></choice><del>x</del>.</p><p>Ku-\n "
            "<lb break='no'/>\n pi.</p></div>",
            ["I.", "Mlinar melje žito i zob.", "Kupi."],
        ),
        ("<sp><speaker>A</speaker><lg><l>Ide</l><l>kući.</l></lg></sp>", ["Ide kući."]),
        (
            "<u><seg><s><w>Da</w><w join='right'>ide</w>\n<pc>.</pc></s><s>Ne.</s></seg>"
            "<kinesic><desc>Pljesak</desc></kinesic><seg>Da.</seg></u>",
            ["Da ide. Ne.", "Da."],
        ),
    ],
)
@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16", "ISO-8859-2"])
def test_tei_gives_its_body_and_its_header(tmp_path, body, expected, encoding):
    path = write(tmp_path / "a.xml", TEI.format(body=body, encoding=encoding).encode(encoding))
    (passage,) = read_passages(path)
    assert [paragraph.text for paragraph in passage] == expected
    assert passage[0].metadata == {"title": "Mlin", "author": "A Bé", "date": "1871"}
    documents = read_documents([tmp_path], "utf-8", SILENT).documents
    assert documents["id", "text", "title", "date"].rows() == [
        ("mlin", "\n\n".join(expected), "Mlin", "1871")
    ]


def test_every_passage_of_a_long_tei_text_has_its_header_and_speaker(tmp_path):
    body = f"<u who='#Ana'>{f'<seg>{PARAGRAPHS[0]}</seg>' * 200}</u>"
    found = read_passages(write(tmp_path / "a.xml", TEI.format(body=body, encoding="UTF-8")))
    assert len(found) > 1
    firsts = {
        (first.document, first.metadata["date"], first.metadata["speaker"]) for first, *_ in found
    }
    assert firsts == {("mlin", "1871", "Ana")}


def test_documents_that_need_converting_are_counted(tmp_path, cli):
    for name in ("a.pdf", "b.PDF", "c.docx", "d.html", "README.md", "meta.xml"):
        write(tmp_path / name, "<x/>")
    message = cli("build", tmp_path, "--lang", "hr").refusal()
    assert "2 PDF, 1 Word, 1 HTML and 2 other file(s)" in message
    assert "pdftotext" in message
    assert (
        "pdftotext" in cli("build", write(tmp_path / "a.pdf", b"\0" * 99), "--lang", "hr").refusal()
    )
    write(tmp_path / "empty.conllu", "")
    assert "left out 2 PDF, 1 Word" in cli("build", tmp_path, "--lang", "hr").err


@needs_model("hr")
def test_events_in_cleaned_text_keep_their_offsets(tmp_path):
    text = "\fBaka je de\ufb01nirala plan, a djed je ku\xadpio kuću i pro-\n  dao \u200bstan.\n"
    found = verbgraph.events(write(tmp_path / "a.txt", text), "hr")
    assert found.documents["text"].item() == text
    events = {
        verb: text[start:end] for verb, start, end in found.events["verb", "start", "end"].rows()
    }
    assert (
        events.items()
        >= {
            "definirati": "de\ufb01nirala",
            "kupiti": "ku\xadpio",
            "prodati": "pro-\n  dao",
        }.items()
    )


@needs_model("hr")
def test_a_parse_is_cached_with_its_lines_and_its_metadata(tmp_path):
    def parsed(name, text):
        source = open_source(FoundFile(write(tmp_path / name, text), name), "utf-8", None)
        files = parsed_files([source], PACK, find_model(PACK, None), "text", threads(), SILENT)
        (shard,) = gather(cut(files[0], files[0].format))
        return parse_shard(shard, PACK).table

    wrapped = "\nBaka je jučer ujutro u pekari kod crkve ku-\n\n\n\fpila kruh.\nDjed ga jede.\n"
    assert parsed("a.txt", wrapped).documents()["line"].to_list() == [2, 6]
    for genre in ("news", "poem"):
        record = json.dumps(
            {"text": "Baka peče kruh.", "text_type": genre, "published": "1.2.2020."}
        )
        stated = dict(parsed("a.jsonl", record).metadata()["key", "value"].rows())
        assert (stated["text_type"], stated["date"]) == (genre, "2020-02-01")


def on_pages(lines, margin):
    """Join lines into pages of 14, each with the margin that is made from its number."""
    pages = ("\n".join(lines[start : start + 14]) for start in range(0, len(lines), 14))
    return "".join(page + margin(number) for number, page in enumerate(pages, 8))


@pytest.mark.parametrize(
    "margin",
    [
        lambda n: f"\n{n} Mlin\n" if n % 2 else f"\nGlasnik 12 (2019) {n}\n",
        lambda n: f"\nPage {n} of 30\n",
        lambda n: f"\fMlin na potoku {n}\n",
        lambda n: f"\n{n}\f",
        lambda n: f"\n\f{n}{' ' * 40}Mlin na potoku\n",
        lambda n: "\f",
    ],
    ids=["pasted", "pasted footer", "raw", "raw footer", "layout", "bare"],
)
def test_the_margins_of_a_pdf_stay_out_of_its_words(margin):
    text = " ".join(PARAGRAPHS)
    lines = textwrap.wrap(text, 40, break_on_hyphens=False)
    for number in range(len(lines) - 1):
        if re.match(r"[a-zčć]{5}", lines[number + 1]):
            lines[number] += f" {lines[number + 1][:2]}-"
            lines[number + 1] = lines[number + 1][2:]
    assert " ".join(cleaned(on_pages(lines, margin))) == text


def test_numbered_lines_that_count_no_pages_stay():
    lines = [f"Vaja {n}" if n % 3 else "Baka peče kruh." for n in range(60)]
    lines += [line for n in (1, 2, 3) for line in (f"Pjevanje {n}", *["Pjevaj."] * 12 * n)]
    assert cleaned("\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (  # an e-book breaks no words, so its other hyphens are true ones too
            "a well-known one is well-\nknown, and half-\nway is half the way, so self-\naware",
            "a well-known one is well-known, and half-way is half the way, so self-aware",
        ),
        ("zatvo-\nriti i kupo-\nvati, " * 3, "zatvoriti i kupovati, " * 3),
        ("the thou-\nsand, a thous-\nand, a thousand", "the thousand, a thousand, a thousand"),
        ("Bruder und Halb-Bru-\nder", "Bruder und Halb-Bruder"),
        ("drei-\nbis viermal, two-\nor three-way", "drei- bis viermal, two- or three-way"),
        ("a minor game, in- or outside", "a minor game, in- or outside"),
        (
            "ku- pio pa pro- dao, kupio pa prodao pa zatvo- rio ulaz- i izlaz",
            "kupio pa prodao, kupio pa prodao pa zatvorio ulaz- i izlaz",
        ),
    ],
)
def test_the_text_itself_shows_which_hyphens_are_true(text, expected):
    assert " ".join(cleaned(text)) == expected.strip()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "Project Gutenberg Etext of A\n\n***START**THE SMALL PRINT!**FOR PUBLIC DOMAIN ETEXTS\n"
            + "You agree.\n" * 90
            + "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*",
            "Ende dieses Projekt Gutenberg Etextes A",
        ),
        (
            "*** START OF THIS PROJECT GUTENBERG EBOOK A VERY\nLONG TITLE ***",
            "End of the Project Gutenberg EBook of A\n\nYou agree.",
        ),
    ],
)
def test_older_gutenberg_files_keep_just_the_book(before, after):
    book = ["It rained.", "end of Project Gutenberg, he said.", "It stopped."]
    assert cleaned("\n\n".join([before, *book, after])) == book


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p>Mli<pb n='2'/>nar ide.<pb/>On stoji<space/>tu.</p>", "Mlinar ide. On stoji tu."),
        ("<p>Ide<ref target='#n1'>1</ref> u <ref>2</ref>.<ref>*)</ref></p>", "Ide u 2."),
        ("<u>Hvala.<note>Pljesak</note>Ide<del>m</del>mo<note>2</note>.</u>", "Hvala. Idemo."),
        ("<p>Čita <bibl>Juditu</bibl>.</p><cit><bibl>Marulić</bibl></cit>", "Čita Juditu."),
        ("<p>&ja; k&ouml;nnen &mdash; &amp;lt; &copy;</p>", "Ja sam können — &lt; moje"),
    ],
)
def test_tei_as_editions_write_it(tmp_path, body, expected):
    declared = (
        '<!DOCTYPE TEI SYSTEM "tei.dtd" [<!ENTITY % ISOlat1 SYSTEM "lat1.ent"> %ISOlat1;'
        '<!ENTITY ja "Ja sam"><!ENTITY copy "moje">]>'
    )
    text = TEI.format(body=body, encoding="UTF-8").replace("\n", declared, 1)
    (passage,) = read_passages(write(tmp_path / "a.xml", text))
    assert [paragraph.text for paragraph in passage] == [expected]


@pytest.mark.parametrize(
    "declared",
    [
        '<!ENTITY e9 SYSTEM "{chapter}">',
        '<!ENTITY e0 "x">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9)),
    ],
    ids=["another file", "too large"],
)
def test_tei_expands_no_entity_that_is_not_its_own_text(tmp_path, declared):
    declared = declared.format(chapter=write(tmp_path / "b.txt", "Drugo.").as_uri())
    text = TEI.format(body="<p>&e9;</p>", encoding="UTF-8")
    path = write(tmp_path / "a.xml", text.replace("\n", f"<!DOCTYPE TEI [{declared}]>", 1))
    with pytest.raises(verbgraph.InputError, match=r"a\.xml:\d"):
        read_passages(path)
