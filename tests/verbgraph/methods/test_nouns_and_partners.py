"""What the aspect step takes from a real pack: types of noun, vectors, and Croatian's pairs."""

import random
import shutil
from collections import Counter

import pytest

import verbgraph
from tests.support.corpora import DEMO, write
from verbgraph.kg.base.errors import NotFoundError
from verbgraph.kg.lang import load_pack
from verbgraph.kg.lang.aspect import load_aspect_pairs, load_noun_types, load_seeds

PACK = load_pack("hr")
TYPES = {noun: label for noun, (label, _) in load_noun_types(PACK).items()}
SEEDS = sorted(load_seeds(PACK))
NAMES = [f"Ana{letter}" for letter in "bcdfghjklm"]
# No list of the pack has these.
RARE, PAIR, NEW_NOUN = "dotrčati", ("nagrađivati", "nagraditi"), "vrtlar"


def clauses():
    """Return `subject, verb`, where each verb has subjects of one type."""
    rng = random.Random(0)
    nouns = {
        kind: [noun for noun in TYPES if TYPES[noun] == kind][:25]
        for kind in ("Human", "Place", "Time")
    }
    nouns["Human"] += [NEW_NOUN, *NAMES]
    kinds = list(nouns.values())
    verbs = dict.fromkeys([*SEEDS[::12], *PAIR, "otvarati", "otvoriti"], 40) | {RARE: 3}
    return [
        (rng.choice(kinds[number % 3]), verb)
        for number, (verb, uses) in enumerate(verbs.items())
        for _ in range(uses)
    ]


def test_nouns_have_types_and_verbs_have_both_kinds_of_aspect(graph, cli, tmp_path):
    text = "".join(
        f"1\t{verb}\t{verb}\tVERB\t_\t_\t0\troot\t_\t_\n"
        f"2\t{noun}\t{noun}\tNOUN\t_\t_\t1\tnsubj\t_\t_\n\n"
        for noun, verb in clauses()
    )
    aspect = verbgraph.AspectSettings(clusters="3")
    settings = verbgraph.Settings(steps="aspect", aspect=aspect, trust_lemmas=True)
    verbgraph.build(write(tmp_path / "a.conllu", text), "hr", settings=settings)

    clusters = {row["type"]: row["cluster"] for row in verbgraph.query("clusters").to_dicts()}
    assert sorted(clusters) == ["Human", "Place", "Time"]
    people = verbgraph.cluster(clusters["Human"])
    subjects = Counter(noun for noun, _ in clauses())
    assert {each.noun: each.count for each in people.nouns} == {
        noun: count
        for noun, count in subjects.items()
        if count >= 5 and (TYPES.get(noun) == "Human" or noun == NEW_NOUN)
    }
    members = {each.noun for each in people.nouns}
    takers = Counter(verb for noun, verb in clauses() if noun in members)
    assert {each.verb: each.count for each in people.verbs} == takers

    gardener = verbgraph.noun(NEW_NOUN.title())
    assert (gardener.type, gardener.type_basis) == ("Human", "predicted")
    assert [each.cluster for each in gardener.clusters] == [people.cluster]
    own = Counter(verb for noun, verb in clauses() if noun == NEW_NOUN)
    ranked = sorted(own.items(), key=lambda pair: (-pair[1], pair[0]))
    assert [(each.verb, each.count) for each in gardener.verbs][:3] == ranked[:3]
    with pytest.raises(NotFoundError, match="Names are left out"):
        verbgraph.noun(NAMES[0])

    (rare,) = verbgraph.verb(RARE)
    assert (rare.aspect.basis, rare.grammatical_aspect.name) == ("inferred", "perfective")
    assert "inferred from the pack, not the corpus" in cli("verb", RARE).out
    assert not {RARE, *PAIR} & {*SEEDS, *load_aspect_pairs(PACK)[0]}
    pairs = verbgraph.query("aspect-pairs")
    assert {(*PAIR, "inferred"), ("otvarati", "otvoriti", "model-labelled")} <= set(pairs.rows)
    with verbgraph.open_sparql("hr") as session:
        for name in ("aspect-pairs", "clusters", "nouns"):
            assert session.query(name, {}) == verbgraph.query(name)
    assert "paired with otvarati (model-labelled)" in cli("verb", "otvoriti").out
    assert verbgraph.why(*PAIR) == []


def test_a_pair_that_is_written_wrongly_is_named(cli, tmp_path):
    pack = shutil.copytree(PACK.folder, tmp_path / "hr", ignore=shutil.ignore_patterns("*.npz"))
    write(pack / "aspect-pairs.toml", '[mine]\npairs = "davati-dati"')
    refusal = cli("build", DEMO, "--lang", pack, "--steps", "aspect").refusal()
    assert "'davati-dati' is not written as imperfective:perfective" in refusal
