"""Relations that come from the corpus: the order of verbs, like uses, and unknown verbs."""

import random
from math import comb

import polars as pl
import pytest

import verbgraph
from tests.support.corpora import write
from tests.support.usage_data import conllu
from verbgraph.kg.lang import load_pack
from verbgraph.kg.relations.order import attested_orders
from verbgraph.methods.relations.train import read_corpus

TOPICS = {
    "cook bake boil fry roast grill stew zorble": "potato meat fish onion egg rice chicken bean",
    "sing hum whistle chant croon recite": "song tune melody hymn ballad anthem verse lullaby",
    "buy sell purchase rent lease trade": "house car land farm shop flat boat estate",
    "wash clean scrub wipe rinse polish": "floor plate window table cup sink pan shoe",
    "read write edit publish print translate": "book letter poem story article novel essay report",
    "fear dread avoid flee escape face": "danger death enemy storm threat risk war disaster",
    "plant sow water harvest prune pick": "tree flower seed rose wheat vine bush herb",
    "hit kick punch strike slap beat": "man boy dog thief guard rival soldier donkey",
}


def act(verb, thing):
    return conllu(f"{verb},{verb},VERB,0,root {thing},{thing},NOUN,1,obj .,.,PUNCT,1,punct")


def both(first, second, thing, joint="and", negated=False):
    words = f"{first},{first},VERB,0,root {thing},{thing},NOUN,1,obj {joint},{joint},CCONJ,4,cc "
    words += f"{second},{second},VERB,1,conj it,it,PRON,4,obj"
    return conllu(words + " not,not,PART,4,advmod" * negated)


def documents(*texts):
    return "".join(f"# newdoc id = d{n}\n{text}" for n, text in enumerate(texts))


def test_an_order_needs_many_documents_and_sentences_that_really_have_it(tmp_path):
    things = [f"tube{letter}" for letter in "abcdefghijkl"]
    phrase = "eat,eat,VERB,0,root and,and,CCONJ,3,cc drink,drink,VERB,1,conj {0},{0},NOUN,3,obj"
    texts = [
        *(both("load", "fire", thing) for thing in things[:11]),
        both("fire", "load", "gun"),
        *(act("peel", thing) + act("slice", thing) for thing in things[:8]),
        "".join(both("dig", "fill", thing) for thing in things),  # one document
        *[both("fold", "seal", "bag")] * 12,  # one passage
        *(both("push", "pull", thing, "or") for thing in things),
        *(both("try", "open", thing, negated=True) for thing in things),
        *(both("know", "tell", thing) for thing in things),  # a state
        *(conllu(phrase.format(thing)) for thing in things),
        *(act(verb, thing) for thing in things for verb in ("cut", "drop")),  # across documents
        *(both("shake", "stir", thing) for thing in things[:7]),
        *(both("stir", "shake", thing) for thing in things[7:]),
    ]
    corpus = write(tmp_path / "a.conllu", documents(*texts))
    counts, lexicon, _ = read_corpus(corpus, load_pack("en"))
    found = attested_orders(counts, lexicon, ["know"])
    assert found.drop("p_value").rows() == [
        ("load", "fire", 11, 1, True),
        ("peel", "slice", 8, 0, False),
    ]
    tails = [(comb(12, 11) + 1) / 2**12, 1 / 2**8]
    assert found["p_value"].to_list() == pytest.approx(tails, rel=0.01)


def test_a_build_finds_orders_and_like_uses_also_for_a_verb_that_the_pack_lacks(
    graph, cli, tmp_path
):
    rng = random.Random(0)
    texts = [
        act(verb, thing)
        for verbs, things in TOPICS.items()
        for verb in verbs.split()
        for thing in rng.choices(things.split(), k=40)
    ]
    texts += [both("zorble", "wipe", thing) for thing in "abcdefgh"]
    texts += [both("read", "sing", thing) for thing in "abcdefgh"] + [
        conllu("blick,blick,VERB,0,root")
    ] * 100
    corpus = write(tmp_path / "a.conllu", documents(*texts))
    built = cli("build", corpus, "--lang", "en", "--steps", "relations").out
    assert "1 frequent verb(s) got no relation: blick" in built
    assert " supported" in built

    edges = verbgraph.verb("zorble")[0].edges
    similar = [{e.verb1, e.verb2} - {"zorble"} for e in edges if e.relation == "similarity"]
    assert len(similar) >= 3
    assert set.union(*similar[:3]) <= set(next(iter(TOPICS)).split())
    (order,) = verbgraph.why("zorble", "wipe")
    assert (order.basis, order.verb1, order.in_order, order.in_reverse) == (
        "attested",
        "zorble",
        8,
        0,
    )
    assert [e.text.split()[::3] for e in order.evidence] == [["zorble", "wipe"]] * 3
    assert "this way in 8 documents, the other way in 0" in cli("why", "wipe", "zorble").out

    supported = verbgraph.relations("en", basis="supported", examples=True)
    topic = {verb: n for n, verbs in enumerate(TOPICS) for verb in verbs.split()}
    assert len(supported) >= 10
    for first, second, example in supported.select("verb1", "verb2", "example").iter_rows():
        one, other = (sentence.split() for sentence in example.split(" | "))
        assert (one[0], other[0], one[1], topic[first]) == (first, second, other[1], topic[second])
    assert "(both object: " in cli("verb", supported["verb1"][0], "--all").out
    drawn = verbgraph.sample_pairs("en", 1000, basis="supported")
    assert len(drawn) == supported.select(pl.struct("verb1", "verb2")).n_unique()
