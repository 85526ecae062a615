"""Times and their values. The sentences of each language are in a file beside this one."""

import importlib.util
import unicodedata
from functools import cache
from pathlib import Path

import pytest

from tests.support.event_texts import conllu, flat, texts_of
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.lang import load_pack
from verbgraph.kg.timelines.annotations import Annotations
from verbgraph.kg.times.finding import find_times, mark_times
from verbgraph.loaders.raw.texts import parse_documents
from verbgraph.methods.events.model import load_grammar

TODAY = "2012-10-10"


@cache
def grammar(lang):
    return load_grammar(load_pack(lang))


def found(texts, lang):
    return find_times(mark_times(texts.tokens, grammar(lang)), texts.documents, grammar(lang))


def times(lang, sentences, date=TODAY):
    return found(texts_of(f"# newdoc\n# date = {date}\n{sentences}", load_pack(lang)), lang)


def parsed_times(lang, texts):
    pack = load_pack(lang)
    if not importlib.util.find_spec(pack.parser):
        pytest.skip(f"spaCy's model {pack.parser} is absent")
    documents = [{"id": text, "text": text, "date": TODAY} for text in texts]
    return found(parse_documents(Annotations.of(documents=documents), pack, None, SILENT), lang)


@pytest.mark.parametrize("lang", ["de", "en", "hr"])
def test_ordinary_sentences(lang):
    lines = Path(__file__).with_name(f"{lang}.txt").read_text("utf-8").splitlines()
    cases = dict(line.split(" =>") for line in lines if " =>" in line)
    read = parsed_times(lang, cases)
    values = [" ".join(map(str, read.filter(text=n)["value"])) for n in range(len(cases))]
    wrong = [
        f"{text} => {value}, not{cases[text]}"
        for text, value in zip(cases, values, strict=True)
        if value != cases[text].strip()
    ]
    assert not wrong, "\n".join(wrong)


def test_a_time_says_what_it_dates_and_how():
    text = "She taught from 1990 to 1995, rested for two years, and left before May 1998."
    read = parsed_times("en", [text, "Two days later she left, at the end of June."])
    assert read.select("word", "signal", "shift", "mod").rows() == [
        ("1990", "SINCE", None, None),
        ("1995", "UNTIL", None, None),
        ("two years", "AT", None, None),
        ("May 1998", "BEFORE", None, None),
        ("Two days later", None, 1, None),
        ("the end of June", "AT", None, "END"),
    ]
    assert read["governor"][:2].to_list() == [1, 1]


def test_tense_settles_which_day_is_meant():
    text = "u ponedjeljak te 5. travnja"
    assert times("hr", flat(text))["value"].to_list() == ["2012-10-08", "2012-04-05"]
    ahead = times("hr", flat(text, "VerbForm=Inf", "će"))
    assert ahead["value"].to_list() == ["2012-10-15", "2013-04-05"]


@pytest.mark.parametrize("date", ["", "2012-W41", "soon", "0001-01-01"])
def test_without_the_documents_day_a_value_stays_open(date):
    read = times("hr", flat("jučer te 5. travnja te u petak te lani te 5. travnja 2001."), date)
    assert read["value"].to_list() == [
        *("XXXX-XX-XX", "XXXX-04-05", "XXXX-WXX-5", "XXXX", "2001-04-05")
    ]


def test_an_expression_ends_with_its_sentence():
    read = times("hr", flat("5 .") + conllu("rujna _ X _ 0 root"))
    assert read["value"].to_list() == ["2012-09"]


@pytest.mark.parametrize("month", ["ožujka", unicodedata.normalize("NFD", "ožujka"), "ožuj\xadka"])
def test_a_word_counts_however_it_is_encoded(month):
    read = parsed_times("hr", [f"Stigao je 3. {month} 2011. u Split."])
    assert read.select("word", "value").rows() == [(f"3. {month} 2011.", "2011-03-03")]


def test_a_text_may_have_no_times():
    assert times("en", flat("nothing here")).is_empty()


def test_counting_past_the_calendar_gives_no_date():
    read = times("en", flat("9999 years ago ; 9000 centuries from now ; 0 BC ; 99 / 99 / 9999"))
    assert read["value"].to_list()[:2] == ["PAST_REF", None]
