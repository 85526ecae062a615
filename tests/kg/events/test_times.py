"""Dates and durations, in documents that were written on Wednesday, 10 October 2012."""

import pytest
from verbgraph.kg.events.time_links import find_times
from verbgraph.kg.events.times import mark_times
from verbgraph.kg.events.words import describe_words
from verbgraph.kg.lang import load_pack

from tests.support.event_texts import conllu, flat, texts_of
from verbgraph.methods.events.model import load_cues, load_grammar


def times(lang, sentences, date="2012-10-10"):
    pack = load_pack(lang)
    texts, grammar = texts_of(f"# newdoc\n# date = {date}\n{sentences}", pack), load_grammar(pack)
    words = describe_words(mark_times(texts.tokens, grammar), load_cues(pack), {})
    return find_times(words, texts.documents, grammar)["value"].to_list()


@pytest.mark.parametrize(
    ("lang", "text", "values"),
    [
        ("hr", "12. svibnja 2010. godine", ["2010-05-12"]),
        ("hr", "3.2.2010 ili 1. 2. 2003.", ["2010-02-03", "2003-02-01"]),
        ("hr", "u studenome 1999. i 2001. godine", ["1999-11", "2001"]),
        ("hr", "JUČER, lani, prekosutra", ["2012-10-09", "2011", "2012-10-12"]),
        ("hr", "u srijedu i u četvrtak", ["2012-10-10", "2012-10-04"]),
        ("hr", "prošle srijede, idućeg tjedna", ["2012-10-03", "2012-W42"]),
        ("hr", "u subotu (19. svibnja)", ["2012-05-19"]),
        ("hr", "5. kolovoza prošle godine", ["2011-08-05"]),
        ("hr", "prije tri godine, prije mjesec dana", ["2009", "2012-09"]),
        ("hr", "tjedan dana, 45 minuta, nekoliko godina", ["P1W", "PT45M", "PXY"]),
        ("hr", "31. veljače 2010.", [None]),
        ("hr", "2000 ljudi u 10 sati", []),
        (
            "en",
            "Oct. 3, 1989 or 3/2/2010 or 2010-02-03",
            ["1989-10-03", "2010-03-02", "2010-02-03"],
        ),
        ("en", "last October, next Wednesday, this March", ["2011-10", "2012-10-17", "2012-03"]),
        ("en", "two decades, a year ago", ["P20Y", "2011"]),
        ("en", "a 6-year-old may march 2000 days", []),
    ],
)
def test_values(lang, text, values):
    assert times(lang, flat(text)) == values


def test_tense_settles_which_day_is_meant():
    text = "u ponedjeljak i 5. travnja"
    assert times("hr", flat(text)) == ["2012-10-08", "2012-04-05"]
    assert times("hr", flat(text, "VerbForm=Inf", "će")) == ["2012-10-15", "2013-04-05"]


@pytest.mark.parametrize("date", ["", "2012", "2012-W41", "soon", "0001-01-01"])
def test_without_the_documents_day_a_date_needs_its_year(date):
    assert times("hr", flat("jučer, 5. travnja, 5. travnja 2001."), date) == [
        None,
        None,
        "2001-04-05",
    ]


def test_an_expression_ends_with_its_sentence():
    assert times("hr", flat("5 .") + conllu("rujna _ X _ 0 root")) == ["2012-09"]
