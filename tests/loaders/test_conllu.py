import itertools
import random

import networkx as nx
import pytest

from tests.support.corpora import SHARED, counted, needs_shared, parse, sentence, totals, write
from verbgraph.loaders.corpus.faults import MAX_WORDS

GOOD = sentence("baka:nsubj peče/peći kruh:obj")
LAST = sentence("kruh:obj jede/jesti")
WORD = "\t_\tX\t_\t_\t2\tdep\t_\t_\n"


def words(parsed):
    return parsed.table.tokens.select("form", "head", "role").rows()


def quotes(parsed):
    return parsed.table.quote(parsed.sentences["sentence"]).sort("sentence").drop("sentence").rows()


@pytest.mark.parametrize(
    ("broken", "line", "fault"),
    [
        (GOOD.replace("\tnsubj\t_\t_", "\tnsubj"), 1, "COLUMNS"),
        (GOOD.replace("\tobj\t_\t_", "\tobj\t_\t_\tmore"), 3, "COLUMNS"),
        (GOOD.replace("\tpeče\t", "\t\t"), 2, "COLUMNS"),
        (GOOD.replace("\n2\t", "\n2 ").replace("peče\t", "peče "), 2, "ID"),
        (GOOD.replace("\n2\t", "\nstray text\n2\t"), 2, "NO_TABS"),
        (GOOD.replace("\n3\t", "\n4\t"), 3, "ORDER"),
        (GOOD.replace("\n3\t", "\n-3\t"), 3, "ID"),
        (GOOD[:-1] + GOOD, 4, "ORDER"),
        (GOOD.replace("\t2\tobj", "\t_\t_"), 3, "UNPARSED"),
        (GOOD.replace("\t2\tobj", "\t4\tobj"), 3, "HEAD"),
        (GOOD.replace("\t2\tobj", "\t3\tobj"), 3, "HEAD"),
        (GOOD.replace("\t2\tobj", "\t-1\tobj"), 3, "HEAD"),
        (GOOD.replace("\t0\troot", "\t3\troot"), 1, "CYCLE"),
        pytest.param(sentence("a/peći" + " b" * MAX_WORDS), 1, "LENGTH", id="long"),
    ],
)
def test_a_malformed_sentence_is_placed_and_shifts_nothing(broken, line, fault):
    parsed = parse(GOOD + broken + LAST)
    assert parsed.skipped.rows() == [("a.conllu", 4 + line, fault)]
    assert words(parsed) == words(parse(GOOD + LAST))


def test_of_all_ways_to_give_four_words_heads_only_those_without_a_cycle_are_read():
    choices = list(itertools.product(range(5), repeat=4))
    text = "".join(
        "".join(f"{n}\tw\tw\tVERB\t_\t_\t{head}\tdep\t_\t_\n" for n, head in enumerate(heads, 1))
        + "\n"
        for heads in choices
    )
    read = [choices[line // 5] for line in parse(text).sentences["line"]]
    trees = (nx.DiGraph(list(enumerate(heads, 1))) for heads in choices)
    assert read == list(itertools.compress(choices, map(nx.is_directed_acyclic_graph, trees)))


def test_multiword_tokens_and_empty_nodes_are_not_words():
    text = GOOD.replace("\n2\t", f"\n2-3\tpečekruh{WORD}2\t").replace("\n3\t", f"\n2.1\tx{WORD}3\t")
    parsed = parse(text + LAST)
    assert parsed.skipped.is_empty()
    assert words(parsed) == words(parse(GOOD + LAST))


@pytest.mark.parametrize("form", ["#", '"', '"a', "_", "NA", "null", "\\", "\u2028", "\x00"])
def test_any_form_is_an_ordinary_word(form):
    parsed = parse(sentence("@ peče/peći @").replace("@", form) + LAST)
    assert [row[0] for row in words(parsed)] == [form, "peče", form, "kruh", "jede"]


def test_a_quote_is_the_text_comment_or_else_the_words():
    commented = "# sent_id = s-1\n# text_en = Bread\n# text = Baka = peče kruh.\n" + GOOD
    tabbed = "# text = a\tb\n" + LAST.replace("obj\t_\t_", "obj\t_\tSpaceAfter=No")
    assert quotes(parse(commented + GOOD + tabbed)) == [
        ("Baka = peče kruh.", "a.conllu:4 (s-1)"),
        ("baka peče kruh", "a.conllu:8"),
        ("kruhjede", "a.conllu:13"),
    ]


def slow_read(text):
    """Return each well-formed sentence's forms and heads, and how many others there are."""
    good, bad = [], 0
    for block in text.split("\n\n"):
        lines = [line.split("\t") for line in block.split("\n") if line and line[0] != "#"]
        ids = [str(number) for number in range(len(lines) + 1)]
        if [line[0] for line in lines] == ids[1:] and all(
            len(line) == 10 and all(line) and line[6] in ids and line[6] != line[0]
            for line in lines
        ):
            first = len(good)
            good += [(row[1], first + int(row[6]) - 1 if int(row[6]) else None) for row in lines]
        else:
            bad += 1
    return good, bad


@pytest.mark.parametrize("seed", range(20))
def test_reading_damaged_text_agrees_with_a_line_by_line_reader(seed):
    rng = random.Random(seed)
    lines = "".join(rng.choices([GOOD, LAST, "# note\n" + GOOD], k=40)).split("\n")
    for _ in range(12):
        place = rng.randrange(len(lines) - 1)
        line = lines[place]
        damage = [[], [line, line], [line, ""], [line[: rng.randrange(20)]], [line + "\tx"]]
        lines[place : place + 1] = rng.choice(damage)
    text = "\n".join(lines) + "\n\n" + LAST
    parsed = parse(text)
    assert ([row[:2] for row in words(parsed)], len(parsed.skipped)) == slow_read(text)


@needs_shared
def test_the_valid_cases_and_the_treebanks_of_universal_dependencies_are_read_whole():
    paths = [*SHARED.glob("formats/conllu/valid/*"), *SHARED.glob("corpora/treebanks/*.conllu")]
    assert paths
    for text in filter(None, (path.read_text("utf-8") for path in paths)):
        parsed = parse(text)
        assert parsed.skipped.is_empty()
        forms = [line.split("\t")[1] for line in text.split("\n") if line.split("\t")[0].isdigit()]
        assert parsed.table.tokens["form"].to_list() == forms


def test_typeset_lemmas_are_the_plain_ones(tmp_path):
    lemmas = ["definirati", "de\ufb01nirati", "defi\xadni\u200brati"]
    text = "".join(sentence(f"ba\xadka:nsubj x/{lemma} \u200b:obj") for lemma in lemmas)
    found = totals(counted(write(tmp_path / "a.conllu", text)))
    assert found["verbs"]["lemma", "frequency"].rows() == [("definirati", 3)]
    assert found["nouns"]["lemma"].to_list() == ["baka", "\u200b"]
