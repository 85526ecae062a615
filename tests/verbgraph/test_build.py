import math
import random
from collections import Counter

import pytest

import verbgraph
from tests.support import oracles
from tests.support.corpora import (
    DEMO,
    DEMO_TEXT,
    PACK,
    PAPER,
    SHARED,
    needs_shared,
    sentence,
    write,
)


def test_the_demo_shows_a_verb_and_what_to_try_next(graph, cli):
    outcome = cli("demo")
    assert outcome.code == 0
    rows = {" ".join(line.split()[:3]) for line in outcome.out.splitlines()}
    assert {"opposite of prodati", "happens after odabrati", "similar to nabaviti"} <= rows
    assert "stronger than   unajmiti" in cli("verb", "kupiti", "--all").out
    assert "tokens/s" in outcome.out
    (page,) = verbgraph.verb("kupiti")
    assert (page.aspect, page.arguments) == (None, ()), "the corpus is too small for either"
    assert not graph.read("MATCH (c:NounCluster) RETURN c")
    assert cli(*outcome.err.split("Next: verbgraph")[1].split()).code == 0


def test_a_build_ends_with_a_command_that_works(graph, cli):
    outcome = cli("build", DEMO, "--lang", "hr", "--method", "paper")
    assert "1,379 tokens in 192 sentences" in outcome.out
    assert cli(*outcome.err.split("Next: verbgraph")[1].split()).code == 0
    assert [resource.name for resource in verbgraph.resources()] == ["hr"]


def test_every_edge_has_its_rule_patterns_and_sentences_that_are_where_it_says(demo, graph):
    lines = DEMO_TEXT.splitlines()
    edges = graph.read("MATCH (:Verb)-[r]->(:Verb) RETURN properties(r) AS edge")
    assert len(edges) == demo.candidates + demo.resource.relations
    for edge in (row["edge"] for row in edges):
        assert edge["rule"]
        assert sum(edge["pattern_counts"]) == edge["frequency"]
        assert len(edge["evidence"]) == min(3, edge["frequency"])
        for text, source in zip(edge["evidence"], edge["evidence_sources"], strict=True):
            first_word = int(source.split()[0].removeprefix("demo.conllu:"))
            assert lines[first_word - 2] == f"# text = {text}"


def random_corpus(rng):
    verbs = [f"v/{letter}ati" for letter in "abcčdefghijk"] + ["v/morati", "v/radi"]
    links = ["i", "i", "ili", "te ne", "pa", "x zatim", "nakon što", "a čak", "ili bar", "x"]
    weights = range(len(verbs), 0, -1)

    def text():
        a, b = rng.choices(verbs, weights, k=2)
        subject, thing = (f"n{int(rng.expovariate(0.08))}" for _ in range(2))
        negation = rng.choice(["", "", "ne"])
        return f"{subject}:nsubj {negation} {a} {rng.choice(links)} {b} {thing}:obj"

    return [text() for _ in range(350)]


def slow_candidates(sentences, min_verb, min_noun, score):
    words = [word for text in sentences for word in text.split()]
    verbs = Counter(word[2:] for word in words if "/" in word)
    nouns = Counter(word.split(":")[0] for word in words if ":" in word)
    listed = {verb for verb, n in verbs.items() if n >= min_verb} - {"morati", "radi"}
    fillers = Counter()
    for parts in map(str.split, sentences):
        verb = next(word[2:] for word in parts if "/" in word)
        for slot, word in (("subject", parts[0]), ("object", parts[-1])):
            if verb in listed and nouns[noun := word.split(":")[0]] >= min_noun:
                fillers[verb, slot, noun] += 1
    pairs = set(map(frozenset, oracles.dirt(dict(fillers))))

    relation_of = {pattern.text: pattern.relation for pattern in PACK.patterns}
    joint, totals = Counter(), Counter()
    for (a, pattern, b), n in oracles.pattern_hits(sentences, relation_of, PACK.max_gap).items():
        relation = relation_of[pattern]
        if {a, b} in pairs:
            a, b = sorted((a, b)) if relation in ("similarity", "antonymy") else (a, b)
            joint[a, relation, b] += n
            totals[relation] += n
    scores = {}
    for (a, relation, b), n in joint.items():
        pmi = math.log(n * len(words) ** 2 / (verbs[a] * totals[relation] * verbs[b]))
        scores[a, relation, b] = {"frequency": n, "pmi": pmi, "lmi": n * pmi}[score]
    return scores


@pytest.mark.parametrize("score", ["frequency", "pmi", "lmi"])
def test_a_whole_build_agrees_with_the_obvious_method(graph, tmp_path, score):
    sentences = random_corpus(random.Random(score))
    corpus = write(tmp_path / "a.conllu", "".join(map(sentence, sentences)))
    settings = verbgraph.Settings("paper", score=score, min_verb_frequency=30, min_noun_frequency=4)
    verbgraph.build(corpus, "hr", settings=settings)
    expected = oracles.refined(slow_candidates(sentences, 30, 4, score))
    assert len(expected) > 50
    found = {row[:3]: row[3] for row in verbgraph.relations("hr").iter_rows()}
    assert found == pytest.approx({key: value for key, (value, _) in expected.items()}, abs=1e-6)


def test_a_corpus_with_no_pattern_publishes_its_verbs_and_says_so(graph, cli, tmp_path):
    corpus = write(tmp_path / "a.conllu", sentence("baka:nsubj peče/peći kruh:obj") * 3)
    assert "larger corpus" in cli("build", corpus, "--lang", "hr").err
    assert "no relations" in cli("verb", "peći").out
    assert (
        len(cli("export", "hr", "--format", "tsv", "--variant", "precision").out.splitlines()) == 1
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--lang", "xx"], "no language pack 'xx'"),
        (["--lang", "../hr"], "no language pack"),
        (["--lang", "hr", "--method", "magic"], "no method 'magic'"),
        (["--lang", "hr", "--name", "a/b"], "cannot name a resource"),
        (["--lang", "hr", "--max-gap", "99"], "--max-gap cannot be 99"),
        (["--lang", "hr", "--min-verb-frequency", "0"], "cannot be 0"),
    ],
)
def test_a_bad_option_is_refused(cli, options, cause):
    assert cause in cli("build", DEMO, *options).refusal()


@needs_shared
def test_the_real_croatian_corpus(graph):
    summary = verbgraph.build(SHARED / "corpora" / "hr", "hr", settings=PAPER)
    assert (summary.resource.tokens, len(summary.skipped)) == (5_565_294, 0)
    assert 900 < summary.resource.relations < 1_150
    assert verbgraph.why("čitati", "pisati")[0].relation == "similarity"
