import pytest

from kg.words import whitelists
from tests.corpora import counted, sentence, totals, write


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
