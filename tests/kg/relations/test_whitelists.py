from kg.relations import whitelists
from kg.relations.counts import count, fold_lemmas
from tests.corpora import PACK, parse, sentence


def counted(*texts):
    return fold_lemmas(count(parse("".join(map(sentence, texts))).table, PACK))


def test_thresholds_are_the_papers_at_its_size_and_fall_with_the_corpus():
    sizes = (1_200_000_000, 5_600_000, 1_000)
    assert [whitelists.verb_threshold(size) for size in sizes] == [500, 34, 2]
    assert [whitelists.noun_threshold(size) for size in sizes] == [101, 7, 2]


def test_a_listed_verb_is_a_frequent_infinitive_and_not_a_modal():
    counts = counted("a/peći a/morati a/radi", "a/Peći a/morati a/radi a/kuhati")
    assert whitelists.verb_whitelist(counts.lemmas, PACK, 2).rows() == [("peći", 2)]


def test_slots_hold_nouns_and_a_passive_subject_is_an_object():
    counts = counted("baka:nsubj peče/peći kruh:obj unuku:iobj", "Kruh:nsubj:pass peče/peći _:obj")
    assert sorted(counts.fillers.rows()) == [
        ("peći", "object", "kruh", 2),
        ("peći", "subject", "baka", 1),
    ]
