import re
from dataclasses import replace

import httpx
import polars as pl
import pytest

import verbgraph
from tests.support.corpora import PAPER, SHARED, counted, needs_shared, sentence, totals, write
from verbgraph.kg.lang import load_pack
from verbgraph.kg.words import whitelists
from verbgraph.kg.words.lexicon import make_lexicon
from verbgraph.kg.words.noise import corrections


@pytest.fixture
def found(tmp_path):
    return lambda *texts: totals(
        counted(write(tmp_path / "a.conllu", "".join(map(sentence, texts))))
    )


def test_thresholds_are_the_papers_at_its_size_and_fall_with_the_corpus():
    sizes = (1_200_000_000, 5_600_000, 1_000)
    assert [whitelists.verb_threshold(size) for size in sizes] == [500, 34, 2]
    assert [whitelists.noun_threshold(size) for size in sizes] == [101, 7, 2]


def test_a_listed_verb_is_an_infinitive_and_not_a_modal(found):
    tables = found("a/peći a/morati a/radi b:obj", "a/Peći a/morati a/radi")
    assert tables["verbs"].rows() == [("peći", 2)]


def test_slots_hold_nouns_and_a_passive_subject_is_an_object(found):
    tables = found("baka:nsubj peče/peći kruh:obj unuku:iobj", "Kruh:nsubj:pass peče/peći _:obj")
    assert sorted(tables["fillers"].rows()) == [
        ("peći", "object", "kruh", 2),
        ("peći", "subject", "baka", 1),
    ]


def paradigm(stem, ending="ti", forms=("ti", "ne", "o", "la", "li")):
    return [f"baka:nsubj {stem}{form}/{stem}{ending}" for form in forms] * 8


REAL = [text for stem in ("sta", "presta", "nesta", "osta", "usta") for text in paradigm(stem)]
REAL += [
    text
    for stem in ("prati", "shvati", "uskrati")
    for text in paradigm(stem, forms=("ti", "", "o"))
]


@pytest.mark.parametrize(
    ("invented", "gains"),
    [
        ("ustane/ustaneti", {"ustati": 30}),
        ("uskrati/uskrati", {"uskratiti": 30}),
        ("većma/većmiti", {}),
        (
            "ustanem/ustanem",
            {"ustati": 30},
        ),  # no other verb has this ending, but the dictionary does
    ],
)
def test_an_invented_verb_is_merged_or_left_out(found, invented, gains):
    clean, noisy = found(*REAL), found(*REAL, *[f"{invented} i stao/stati"] * 30)
    gains = {**gains, "stati": 30}
    assert noisy["verbs"].rows() == [(v, n + gains.get(v, 0)) for v, n in clean["verbs"].rows()]
    assert set(noisy["hits"]["verb1"]) == set(gains) - {"stati"}


def test_a_real_verb_without_an_infinitive_stays(found):
    tables = found(*REAL, *paradigm("nema", forms=("", "m", "ju", "mo")))
    assert ("nemati", 32) in tables["verbs"].rows()


def test_a_regular_verb_in_one_form_stays(found):
    assert ("zaostati", 30) in found(*REAL, *["zaostao/zaostati"] * 30)["verbs"].rows()


def corrected(lang, forms):
    rows = [(*words.split("/"), count) for words, count in forms.items()]
    table = pl.DataFrame(rows, ["form", "lemma", "count"], orient="row")
    return dict(corrections(table, load_pack(lang)).rows())


@pytest.mark.parametrize(
    ("lang", "real", "wrong", "expected"),
    [
        ("hr", "reći/reći rekao/reći", "reci/reciti recite/reciti", {"reciti": "reći"}),
        ("hr", "vidjeti/vidjeti vidio/vidjeti", "vidiš/vidiš", {"vidiš": "vidjeti"}),
        ("hr", "pisati/pisati pisao/pisati", "nećemo/nećemo", {}),  # its verb is not in the corpus
        ("hr", "javiti/javiti javio/javiti", "javljati/javljati javlja/javljati", {}),
        ("de", "gelingen/gelingen gelang/gelingen", "gelangt/gelangen", {}),
        (
            "de",
            "lächeln/lächeln lächelt/lächeln",
            "lächelte/lächelen lächelte/anlächelen",
            {"lächelen": "lächeln", "anlächelen": "anlächeln"},
        ),
        (
            "en",
            "stop/stop stops/stop",
            "stopped/stoppe stopped/stoppe by",
            {"stoppe": "stop", "stoppe by": "stop by"},
        ),
    ],
)
def test_the_dictionary_leads_only_to_verbs_of_the_corpus(lang, real, wrong, expected):
    forms = dict.fromkeys(real.split(), 9) | dict.fromkeys(re.split(r" (?=\S+/)", wrong), 2)
    assert corrected(lang, forms) == expected


def test_a_lookup_says_why_a_word_is_not_listed(graph, cli, tmp_path):
    texts = [*REAL, *["ustane/ustaneti i većma/većmiti"] * 30, "pišem/pisati", "moraš/moraš"]
    texts += paradigm("mora", forms=("ti", "m", "o"))
    verbgraph.build(
        write(tmp_path / "a.conllu", "".join(map(sentence, texts))), "hr", settings=PAPER
    )
    merged = cli("verb", "Ustaneti")
    assert "'ustaneti' was taken for a wrong lemma of 'ustati'" in merged.err
    assert merged.out == cli("verb", "ustati").out
    assert "wrong lemma of 'ustati'" in cli("query", "similar", "lemma=ustaneti").err
    with verbgraph.serve(0) as server:
        for path in ("/verb?lemma=ustaneti", "/search?q=ustaneti"):
            headers = {"Authorization": f"Bearer {server.token}"}
            page = httpx.get(server.address + path, headers=headers, timeout=60, trust_env=False)
            assert "was taken for a wrong lemma" in page.text
    refused = cli("curate", "reject", "hr", "stati", "similarity", "ustaneti").refusal()
    assert "Give 'ustati'" in refused
    for word, cause in (
        ("pisati", "too rare for hr, whose corpus has it 1 time(s).\nTo list it, build with --min"),
        ("većmiti", "'većmiti' was taken for a lemmatiser's invention"),
        ("biti", "'biti' is a stop verb"),
        ("moraš", "'morati' is a stop verb"),
    ):
        assert cause in cli("verb", word).refusal()
        assert cause in cli("why", "stati", word).refusal()
        assert cause in cli("query", "similar", f"lemma={word}").refusal()


def test_the_lemmatiser_can_be_trusted(graph, tmp_path):
    path = write(tmp_path / "a.conllu", "".join(map(sentence, REAL + ["ustane/ustaneti"] * 30)))
    assert verbgraph.build(path, "hr", settings=PAPER).corrections.rows() == [
        ("ustaneti", "ustati", 30)
    ]
    verbgraph.build(path, "hr", settings=replace(PAPER, trust_lemmas=True))
    assert verbgraph.verb("ustaneti")[0].frequency == 30


@needs_shared
@pytest.mark.parametrize(
    ("lang", "merged", "kept"),
    [
        (
            "hr",
            {"ustaneti": "ustati", "pođati": "poći", "uskrati": "uskratiti"}
            | {"otvaram": "otvarati", "recati": "reći", "reciti": "reći", "pišiti": "pisati"},
            ["nemati", "ticati"],
        ),
        ("de", {"lächelen": "lächeln"}, ["essen", "fressen", "entgegenrufen", "hinausblicken"]),
    ],
)
def test_real_parser_noise(lang, merged, kept):
    pack = load_pack(lang)
    lexicon = make_lexicon(counted(SHARED / "corpora" / lang, pack=pack).counts["words"], pack, 5)
    real = dict(lexicon.corrections["lemma", "real"].rows())
    assert {lemma: real[lemma] for lemma in merged} == merged
    assert set(kept) <= set(lexicon.verbs.words["lemma"])
