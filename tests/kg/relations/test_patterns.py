from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import oracles
from tests.support.corpora import PACK, hits

# In each example {x} is the first verb of the relation: the earlier or the weaker one.
EXAMPLES = {
    "similarity": {
        "X tj. Y": "on {x} tj. {y}",
        "X i Y": "on {x} i {y}",
        "X te Y": "on {x} te {y}",
    },
    "antonymy": {
        "X ili Y": "on {x} ili {y}",
        "X * tj. ne * Y": "on {x} kuću , tj . ne {y} je",
        "ne X i Y": "on ne {x} i {y}",
        "X i ne Y": "on {x} i ne {y}",
        "ne X te Y": "on ne {x} te {y}",
        "X te ne Y": "on {x} te ne {y}",
    },
    "happens-before": {
        "X * i onda * Y": "{x} kuću i onda je {y}",
        "X * zatim * Y": "{x} kuću , zatim je {y}",
        "X pa Y": "on {x} pa {y}",
        "X * i na kraju * Y": "{x} kuću i na kraju je {y}",
        "X * i poslije * Y": "{x} kuću i poslije je {y}",
        "X * i kasnije * Y": "{x} kuću i kasnije je {y}",
        "Y * nakon što * X": "{y} kuću nakon što je {x}",
        "X * te onda * Y": "{x} kuću te onda {y}",
        "X * te na kraju * Y": "{x} kuću te na kraju {y}",
        "X * te kasnije * Y": "{x} kuću te kasnije {y}",
        "X * te poslije * Y": "{x} kuću te poslije {y}",
        "prije * X * i sada Y": "Prije je {x} kuće i sada {y}",
        "prije * X * te sada Y": "Prije je {x} kuće te sada {y}",
        "X * potom * Y": "{x} kuću , potom je {y}",
        "Y , prije toga * X": "{y} , prije toga je {x}",
    },
    "intensity": {
        "ne samo * X * već i * Y": "ne samo da {x} kuću već i {y}",
        "X * , čak i * Y": "{x} kuću , čak i {y}",
        "Y * ili barem * X": "{y} kuću ili barem {x}",
        "Y * ili bar * X": "{y} kuću ili bar {x}",
        "X * a čak * Y": "{x} kuću , a čak je {y}",
    },
}
VERBS = {"x": "gradi/graditi", "y": "ruši/rušiti"}


def found(*texts):
    return hits([text.format(**VERBS) for text in texts])


def test_the_pack_has_the_papers_29_patterns():
    expected = {(text, relation) for relation, texts in EXAMPLES.items() for text in texts}
    assert {(pattern.text, pattern.relation) for pattern in PACK.patterns} == expected
    sizes = Counter(pattern.relation for pattern in PACK.patterns)
    assert sizes == {"similarity": 3, "antonymy": 6, "happens-before": 15, "intensity": 5}


@pytest.mark.parametrize(
    ("pattern", "example"), [pair for texts in EXAMPLES.values() for pair in texts.items()]
)
def test_each_example_matches_its_own_pattern_alone(pattern, example):
    assert found(example) == {("graditi", pattern, "rušiti"): 1}


@pytest.mark.parametrize("spelling", ["tj.", "tj .", ", tj.", ", tj .", "Tj ."])
def test_tj_is_one_token_or_two(spelling):
    assert found(f"{{x}} {spelling} {{y}}") == {("graditi", "X tj. Y", "rušiti"): 1}


def test_a_gap_is_bounded():
    assert found("{x} " + "još " * PACK.max_gap + "zatim {y}")
    assert not found("{x} " + "još " * (PACK.max_gap + 1) + "zatim {y}")


def test_a_match_stays_in_its_sentence():
    assert not found("on {x}", "i {y}", "{x} zatim", "{y}")
    assert found("ne", "{x} i {y}") == {("graditi", "X i Y", "rušiti"): 1}


def test_a_verb_is_not_paired_with_itself():
    assert not found("Gradi/Graditi i {x}")


CUES = sorted({word for p in PACK.patterns for word in p.text.split()} - {"X", "Y", "*"})
verbs = st.sampled_from(["a/ati", "b/bti", "c/cći"])
words = st.one_of(verbs, st.sampled_from([*CUES, "tj", ".", "NE", "Čak", "riječ"]))


@st.composite
def near_matches(draw):
    """Chain a few patterns, filled with random words and sometimes broken."""
    tokens = []
    for pattern in draw(st.lists(st.sampled_from(PACK.patterns), min_size=1, max_size=3)):
        for part in draw(st.sampled_from(pattern.spellings)):
            if part == "*" or draw(st.integers(0, 12)) == 12:
                tokens += draw(st.lists(words, max_size=4))
            else:
                tokens.append(draw(verbs) if part in "XY" else part)
    return " ".join(tokens) or "riječ"


@given(st.lists(near_matches(), min_size=1, max_size=8), st.integers(0, 4))
def test_matching_agrees_with_regular_expressions(sentences, max_gap):
    expected = oracles.pattern_hits(sentences, [p.text for p in PACK.patterns], max_gap)
    assert hits(sentences, replace(PACK, max_gap=max_gap)) == expected
