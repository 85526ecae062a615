"""Every parsed format gives the token table that the same sentences give as CoNLL-U."""

import gzip
import io
import os
import re
import sys
import threading
import unicodedata
from dataclasses import replace

import pytest

import verbgraph
from tests.support.corpora import (
    AS_PAPER,
    DEMO,
    DEMO_TEXT,
    PACK,
    SHARED,
    assert_same_counts,
    counted,
    facts,
    needs_shared,
    parse,
    totals,
    write,
)
from verbgraph import Settings
from verbgraph.kg.lang import load_pack
from verbgraph.kg.lang.labels import Labels

FIELDS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
SENTENCES = [
    [
        dict(zip(FIELDS, line.split("\t"), strict=True))
        for line in block.split("\n")
        if line[0] != "#"
    ]
    for block in DEMO_TEXT.strip().split("\n\n")
]
MULTEXT = {"VERB": "Vmr3s", "AUX": "Var3s", "NOUN": "Ncmsn", "PROPN": "Npfsa", "ADP": "Sl"}
SETIMES = {"nsubj": "Sb", "obj": "Obj"}


def written(template, before="", after="\n"):
    def line(word):
        msd, label = MULTEXT.get(word["upos"], "X"), SETIMES.get(word["deprel"], "Oth")
        parent = word["head"].replace("0", "-") if word["head"] == "0" else word["head"]
        kind = {"AUX": "auxiliary", "PROPN": "proper"}.get(word["upos"], "main")
        filled = template.format(**word, msd=msd, label=label, parent=parent, kind=kind)
        return filled.replace(" ", "\t") + "\n"

    return "".join(before + "".join(map(line, words)) + after for words in SENTENCES)


def vertical(template, header=""):
    return (
        f'{header}<doc id="d">\n<p>\n'
        + written(template, '<s id="7">\n', "</s>\n")
        + "</p>\n</doc>\n"
    )


FORMATS = {
    "x.conll": (written("{id} {form} {lemma} {msd[0]} {msd} _ {head} {label} _ _"), None),
    "short.conllx": (written("{id} {form} {lemma} {msd[0]} {msd} _ {head} {label}"), None),
    "mate.conll": (written("3_{id} {form} _ {lemma} _ {msd} _ _ -1 {head} _ {label} _ _"), None),
    "gold.conll09": (
        written("{id} {form} {lemma} x {upos} X _ _ {head} 0 {deprel} x _ _ A0"),
        None,
    ),
    "parlamint.vert": (vertical("{form} - {lemma} {upos} - {id} {deprel} - - - {parent}"), None),
    "own.VRT": (
        vertical("{form} {msd} {lemma}-v {label} {head}"),
        "Word; tag; lempos; deprel; head",
    ),
    "cwb.vrt": (
        vertical(
            "{form} {lemma} {upos} {id} {head} {deprel}",
            "<!-- #vrt positional-attributes: word lemma pos ref dephead deprel -->\n",
        ),
        None,
    ),
    "blank-lines.tsv": (
        written("{form} {lemma} {upos} {head} {deprel}"),
        "word,lemma,pos,head,dep",
    ),
    "korp.vrt": (
        written("{form} {lemma} {upos} {head} {deprel}", "<sentence>\n", "</sentence>\n"),
        "word lemma pos head deprel",
    ),
    "half-gold.conll": (
        written("{id} {form} {lemma} x _ {upos} _ _ 0 {head} _ {deprel} _ _").replace(
            "\tkupiti\tx\t", "\t_\tkupiti\t"
        ),
        None,
    ),
    "plus.cupt": (
        "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE X:Y\n"
        + written("{id} {form} {lemma} {upos} _ _ {head} {deprel} _ _ * 1"),
        None,
    ),
    "few.conllup": (
        "# global.columns = ID LEMMA FORM DEPREL HEAD UPOS\n"
        + written("{id} {lemma} {form} {deprel} {head} {upos}"),
        None,
    ),
    "roles.conll": (written("{id} {form} {lemma} {msd[0]} {msd} _ {head} {label} _ A0 _ _"), None),
    "corenlp.conll": (written("{id} {form} {lemma} {upos} O {head} {deprel}"), None),
    "letters.conll": (
        written("{id} {form} _ {lemma} _ {msd[0]} _ Type={kind}|Case=x _ {head} _ {label} _ _"),
        None,
    ),
    "named-ids.vert": (
        vertical("{form} - {lemma} {upos} - w{id}0 {deprel} - - - w{parent}0").replace("w-0", "-"),
        None,
    ),
    "conllu.txt": (DEMO_TEXT, None),
}
SAVED = {
    "clean": str,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "nfd, cut close": lambda text: unicodedata.normalize("NFD", text).rstrip(),
    "trailing spaces": lambda text: text.replace("\n", " \n"),
    "doubled blank lines": lambda text: text.replace("\n\n", "\n\n\n").replace("</s>", "</s>\n\n"),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", FORMATS)
def test_each_format_counts_as_conllu(tmp_path, name, way):
    text, columns = FORMATS[name]
    path = write(tmp_path / name, SAVED[way](text))
    corpus = counted(path, settings=Settings(columns=columns), shard_bytes=20_001)
    assert corpus.skipped.is_empty()
    assert_same_counts(corpus, counted(DEMO), but=("source", "text"))


def test_formats_can_be_mixed_in_a_folder(tmp_path):
    names = [name for name, (_, columns) in FORMATS.items() if not columns and "txt" not in name]
    for name in names:
        write(tmp_path / name, FORMATS[name][0])
    verbs = totals(counted(DEMO))["verbs"].rows()
    assert totals(counted(tmp_path))["verbs"].rows() == [(v, n * len(names)) for v, n in verbs]


def test_a_contraction_on_one_line_is_its_words():
    lines = (
        "Geh - gehen VERB - 1 root - - - -",
        "zum zu|dem zu|der ADP|DET -|- 2|3 case|det - - - 4|4",
        "Arzt - Arzt NOUN - 4 obl - - - 1",
    )
    text = "<s>\n" + "\n".join(lines).replace(" ", "\t") + "\n</s>\n"
    table = parse(text, load_pack("de"), "a.vert").table
    assert table.tokens["lemma", "head", "role"].rows() == [
        ("gehen", None, None),
        ("zu", 3, "preposition"),
        ("der", 3, None),
        ("Arzt", 0, "prepositional"),
    ]
    assert table.quote(table.tokens["sentence"])["text"].to_list() == ["Geh zum Arzt"]


@pytest.mark.parametrize("space", ["\n", "\n\n", " \r\n "])
def test_a_line_break_that_spacy_made_a_word_loses_no_sentence(space):
    broken = (
        f"# text = Jede{space}kruh\n1\tJede\tjesti\tVERB\t_\t_\t0\tROOT\t_\t_\n"
        f"2\t{space}\t{space}\tSPACE\t_SP\t_\t1\tdep\t_\t_\n"
        "3\tkruh\tkruh\tNOUN\t_\t_\t1\tobj\t_\t_\n\n"
    )
    parsed = parse(broken * 2)
    assert parsed.skipped.is_empty()
    assert parsed.table.tokens.filter(role="object")["head"].to_list() == [0, 3]
    assert parsed.sentences["line"].diff()[1] == broken.count("\n")
    assert set(parsed.table.quote(parsed.sentences["sentence"])["text"]) == {"Jede kruh"}


def test_a_vertical_sentence_is_quoted_as_it_was_written():
    text = (
        '<doc id="d1" date="2020-01-02">\n<s id="s1">\n<\t<\tX\t2\tdep\n<name>\n'
        "A&amp;B\tx\tVERB\t0\troot\n<g/>\n</name>\n#\t#\tX\t2\tdep\n</s>\n</doc>\n"
        "<doc>\n<s>\nC\tc\tVERB\t0\troot\n</s>\n"
    )
    table = parse(text, name="a.vert", columns="word,lemma,pos,head,deprel").table
    assert table.quote(table.tokens["sentence"]).sort("source").drop("sentence").rows() == [
        ("C", "a.vert:13"),
        ("< A&B#", "a.vert:3 (s1)"),
    ]
    assert table.documents().select("document", "date").rows() == [
        ("d1", "2020-01-02"),
        ("a.vert:13", None),
    ]


@pytest.mark.parametrize(
    ("name", "text", "options", "cause"),
    [
        ("a.vert", vertical("{form} {msd} {lemma}"), [], "--columns"),
        ("a.vert", vertical("{form}"), [], "--columns"),
        ("a.vert", vertical("{form} {msd} {lemma}"), ["--columns", "word,tag,lemma"], "lack head"),
        (
            "a.vert",
            FORMATS["own.VRT"][0],
            ["--columns", "word,tag,lemma,head,deprel"],
            r"t:4: HEAD",
        ),
        ("a.vert", FORMATS["parlamint.vert"][0][:-40], [], "truncated"),
        ("stdin", vertical("{form} {lemma}"), [], "--columns"),
        ("a.vert", FORMATS["parlamint.vert"][0].replace("\n", "\r"), [], "CR alone"),
        ("a.conllu", DEMO_TEXT.replace("đ", "d"), ["--encoding", "latin2"], "is UTF-8, not latin2"),
        ("a.tex", "Ovo nije korpus.", [], "not CoNLL"),
        ("a.conllu", DEMO_TEXT.encode("cp1250"), [], r"a.conllu:\d+: .*\n.*--encoding"),
        ("a.conllu", DEMO_TEXT.encode("utf-16-le"), [], "--encoding"),
        ("a.conllu", DEMO_TEXT, ["--encoding", "ascii"], "is UTF-8, not ascii"),
        ("a.conllu", DEMO_TEXT, ["--encoding", "zip"], "no encoding 'zip'"),
        ("a.conllu", DEMO_TEXT, ["--steps", "all"], "There is no step 'all'"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, cli, name, text, options, cause):
    outcome = cli("build", write(tmp_path / name, text), "--lang", "hr", *AS_PAPER, *options)
    assert re.search(cause, outcome.refusal())


def test_an_endless_sentence_is_refused_at_its_first_line(tmp_path, cli):
    endless = gzip.compress(b"1\ta\ta\tX\t_\t_\t0\troot\t_\t_\n" * 100_000) * 2_000  # 5 GB
    path = write(tmp_path / "a.conllu.gz", gzip.compress(DEMO_TEXT.encode()) + endless)
    line = DEMO_TEXT.count("\n") + 1
    assert (
        f":{line}: a line or a sentence is longer" in cli("build", path, "--lang", "hr").refusal()
    )


@pytest.mark.parametrize("encoding", ["cp1250", "UTF-16", "utf-8-sig"])
def test_a_named_encoding_counts_the_same(tmp_path, encoding):
    path = write(tmp_path / DEMO.name, DEMO_TEXT.encode(encoding))
    corpus = counted(path, settings=Settings(encoding=encoding), shard_bytes=30_001)
    assert_same_counts(corpus, counted(DEMO), but=())


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
def test_a_byte_order_mark_names_the_encoding(tmp_path, encoding):
    path = write(tmp_path / DEMO.name, f"\ufeff{DEMO_TEXT}".encode(encoding))
    assert_same_counts(counted(path, shard_bytes=30_001), counted(DEMO), but=())


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_standard_input_builds_the_same_graph(demo, cli, monkeypatch, pack):
    for expected in ("counted at", "0 tokens counted"):
        stdin = io.BufferedReader(io.BytesIO(pack(FORMATS["parlamint.vert"][0].encode())))
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stdin))
        assert expected in cli("build", "-", "--lang", "hr", *AS_PAPER).out
        assert facts("hr") == facts("demo")
    assert verbgraph.why("kupiti", "prodati", name="hr")[0].evidence[0].source.startswith("stdin:")


def test_a_named_pipe_is_read(tmp_path):
    os.mkfifo(pipe := tmp_path / "63")
    threading.Thread(target=write, args=(pipe, DEMO_TEXT), daemon=True).start()
    assert_same_counts(counted(pipe), counted(DEMO))


@needs_shared
@pytest.mark.parametrize(
    ("name", "lang", "filler"),
    [
        ("conll-x/setimes-hr.conll", "hr", ("analizirati", "subject", "kosovo")),
        ("conll-x/sdewac-mst.conll", "de", ("installieren", "object", "kopie")),
        ("conll-2009/sdewac-mate.conll", "de", ("installieren", "object", "kopie")),
        ("vertical/parlamint-hr.vert", "hr", ("tražiti", "object", "stanka")),
    ],
)
def test_real_samples_are_read_whole(name, lang, filler):
    path, pack = SHARED / "formats" / name, load_pack(lang)
    corpus = counted(path, pack=pack)
    found = totals(corpus, pack)
    # Ten sentences of SETimes.HR have heads that make no tree.
    assert len(corpus.skipped) == (10 if "setimes" in name else 0)
    sentences = re.findall(r"(?m)^(?:\d+_)?1\t|^<s ", path.read_text("utf-8"))
    assert corpus.sentences + len(corpus.skipped) == len(sentences)
    assert filler in found["fillers"].drop("count").rows()
    assert not found["nouns"]["lemma"].str.contains(r"\w\||<unknown>").any()


@needs_shared
def test_no_invalid_case_of_universal_dependencies_is_misread():
    paths = list(SHARED.glob("formats/conllu/invalid-*/*"))
    assert len(paths) > 70
    as_given = replace(PACK, word_classes=Labels({}))  # so that no tree is rearranged
    for path in paths:
        lines = path.read_bytes().decode().split("\n")
        try:
            parsed = parse(path.read_bytes(), as_given)
        except verbgraph.InputError as error:
            assert re.match(r"a.conllu:\d+: ", error.cause)
            continue
        tokens, ids = parsed.table.tokens.with_row_index(), [line.split("\t")[0] for line in lines]
        for _, first, sentence in parsed.sentences.iter_rows():
            words = tokens.filter(sentence=sentence)
            rows = [
                line.split("\t") for line in lines[first - 1 :] if line.split("\t")[0].isdigit()
            ]
            start = words["index"][0] - 1
            assert [(row[1], int(row[6])) for row in rows[: len(words)]] == [
                (form, 0 if head is None else head - start)
                for form, head in words["form", "head"].rows()
            ], path
        assert len(tokens) == sum(map(str.isdigit, ids)) or len(parsed.skipped), path
