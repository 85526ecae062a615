import json
import random
import shutil
from collections import Counter

import polars as pl
import pyshacl
import pytest
import rdflib
from rdflib.namespace import SKOS

import verbgraph
from tests.exports.test_rdf import exported, parsed, skos_violations
from tests.support.aspect_data import (
    ASPECT_QUERIES,
    GOLD,
    NOUNS,
    RARE,
    VERBS,
    conllu,
    sentences,
    table,
)
from tests.support.corpora import ROOT, forget_everything, write
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.lang import load_pack
from verbgraph.kg.schema.aspect import ASPECT_CLASSES
from verbgraph.querying.drawing import drawing_of

FIRST, SECOND, *_ = VERBS
UNLABELLED = {verb: name for verb, name in VERBS.items() if verb not in GOLD and verb != RARE}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write(tmp_path_factory.mktemp("aspect") / "a.conllu", "".join(sentences()))


@pytest.fixture(scope="module")
def gold(corpus):
    return write(corpus.with_name("gold.tsv"), table(GOLD))


def build(corpus, method="best", **aspect):
    settings = verbgraph.Settings(method, steps="aspect", aspect=verbgraph.AspectSettings(**aspect))
    return verbgraph.build(corpus, "de", settings=settings)


def classes(basis):
    cypher = "MATCH (v:Verb)-[:HAS_ASPECT {basis: $basis}]->(c:AspectClass) RETURN v.lemma, c.name"
    return dict(verbgraph.query(cypher=cypher, parameters={"basis": basis}).rows)


def groups():
    cypher = (
        "MATCH (n:Noun)-[:MEMBER_OF]->(c:NounCluster {slot: 'object'}) RETURN c, collect(n.lemma)"
    )
    return sorted(sorted(nouns) for _, nouns in verbgraph.query(cypher=cypher).rows)


def pack_with(labels, folder):
    pack = shutil.copytree(load_pack("de").folder, folder / "de")
    seeds = {name: [verb for verb in labels if labels[verb] == name] for name in ASPECT_CLASSES}
    lines = (f'{name} = "{" ".join(verbs)}"' for name, verbs in seeds.items())
    write(pack / "aspect-seeds.toml", "[mine]\n" + "\n".join(lines))
    return pack


def evaluation(cli, corpus, gold, *options, lang="de"):
    common = ("--lang", lang, "--gold", gold, "--repeats", 1, "--shuffles", 0)
    return cli("eval", "aspect", corpus, *common, *options)


@pytest.mark.parametrize("method", ["best", "paper"])
def test_a_build_finds_the_planted_clusters_and_classes(graph, cli, corpus, gold, method):
    options = ("--aspect-gold", gold, "--method", method, "--clusters", 5)
    assert "69 verbs classified" in cli("build", corpus, "--lang", "de", *options).out
    assert groups() == sorted(NOUNS.values())
    assert (classes("user"), classes("predicted")) == (GOLD, UNLABELLED)
    assert verbgraph.verb(RARE)[0].aspect is None

    (page,) = verbgraph.verb(FIRST)
    subjects, objects = sorted(page.arguments, key=lambda taken: taken.slot, reverse=True)
    assert (subjects.slot, subjects.count, subjects.share) == ("subject", 24, 1)
    assert set(objects.label.split(", ")) < set(NOUNS["hoch"])
    own = Counter(s.splitlines()[10].split("\t")[1].lower() for s in sentences()[:24])
    assert objects.nouns == ", ".join(sorted(own, key=lambda noun: (-own[noun], noun))[:4])
    assert 0.9 < page.aspect.confidence < 1
    shown = cli("verb", FIRST).out
    assert "aspect: accomplishment (confidence 0.9" in shown
    assert f"{objects.cluster}: {objects.label}" in shown
    for part, column, values in (("aspect", "basis", ["user"]), ("arguments", "count", [24, 24])):
        rows = json.loads(cli("verb", FIRST, "--part", part, "--format", "json").out)
        assert [row[column] for row in rows] == values


def test_a_label_that_the_corpus_speaks_against_is_kept_with_low_confidence(
    graph, corpus, tmp_path
):
    build(corpus, gold=write(tmp_path / "g.tsv", table(GOLD | {FIRST: "state"})))
    aspect = verbgraph.verb(FIRST)[0].aspect
    assert (aspect.name, aspect.confidence < 0.1) == ("state", True)


def test_the_release_survives_every_round_trip_and_answers_every_query(
    graph, home, cli, corpus, gold, tmp_path
):
    built = build(corpus, gold=gold, clusters="5").resource
    copy = write(tmp_path / "b" / corpus.name, corpus.read_bytes())
    moved = write(tmp_path / "other.csv", table(dict(reversed(GOLD.items()))).replace("\t", ";"))
    moved.write_text(moved.read_text("utf-8"), "utf-16")
    assert build(copy, gold=moved, encoding="utf-16", clusters="5").resource == built
    turtle, thesaurus = exported("de", "turtle"), exported("de", "skos")
    assert not skos_violations(turtle) | skos_violations(thesaurus)
    assert pyshacl.validate(parsed(turtle), shacl_graph=parsed(verbgraph.ontology(shapes=True)))[0]
    concepts = parsed(thesaurus)
    state = concepts.value(None, SKOS.prefLabel, rdflib.Literal("state", "en"))
    states = {str(concepts.value(c, SKOS.prefLabel)) for c in concepts[: SKOS.broadMatch : state]}
    assert states == {verb for verb, name in VERBS.items() if name == "state"} - {RARE}
    taken = verbgraph.verb(FIRST)[0].arguments[0]
    group = concepts.value(None, SKOS.notation, rdflib.Literal(taken.cluster))
    assert concepts.value(group, SKOS.prefLabel) == rdflib.Literal(taken.label, "de")
    verbgraph.export("de", "release", tmp_path / "release")
    for path in (tmp_path / "release", write(tmp_path / "de.ttl", turtle)):
        forget_everything(graph, home)
        assert verbgraph.load(path) == [built]

    for other in (SECOND, list(VERBS)[len(ASPECT_CLASSES)]):  # of another class, and of the same
        verbgraph.curate("de", "add", FIRST, "antonymy", other)
    accomplishments = {verb for verb, name in VERBS.items() if name == "accomplishment"}
    house = verbgraph.noun("hausa")
    assert len(house.clusters) == 2
    answers = {
        "takes": ({"lemma": FIRST}, {"subject", "object"}),
        "clusters": ({}, {f"{s}-0{n}" for s in ("subject", "object") for n in range(1, 6)}),
        "verbs-taking": ({"cluster": taken.cluster}, accomplishments),
        "cluster-nouns": ({"cluster": taken.cluster}, set(NOUNS["hoch"])),
        "verbs-of-aspect": ({"aspect": "accomplishment"}, accomplishments),
        "aspect-contrasts": ({}, {min(FIRST, SECOND)}),
        "aspect-pairs": ({}, set()),
        "nouns": ({}, {noun for nouns in NOUNS.values() for noun in nouns}),
        "noun-clusters": ({"noun": "Hausa"}, {each.cluster for each in house.clusters}),
        "noun-verbs": ({"noun": "hausa"}, [each.verb for each in house.verbs]),
        "frequent-verbs": ({}, set(VERBS)),
        "verbs-starting": ({"prefix": ""}, set(VERBS)),
    }
    assert set(answers) >= ASPECT_QUERIES
    with verbgraph.open_sparql("de") as session:
        for name, (given, firsts) in answers.items():
            answer = verbgraph.query(name, given)
            assert sorted(row[0] for row in answer.rows) == sorted(firsts), name
            assert session.query(name, given) == answer, name
    given = {"lemma": FIRST, "resource": "de"}
    takes = verbgraph.query("takes", given)
    edges = drawing_of(takes, "de", verbgraph.query_example("takes", given)).edges
    assert [(edge["source"], edge["label"], edge["target"].split()[1]) for edge in edges] == [
        (f"verb {FIRST}", "TAKES", row["cluster"]) for row in takes.to_dicts()
    ]
    assert "no cluster 'x' in de" in cli("query", "verbs-taking", "cluster=x").refusal()
    assert "no aspect class 'x'" in cli("query", "verbs-of-aspect", "aspect=x").refusal()


def test_a_letter_or_a_mistagged_pronoun_is_in_no_cluster(graph, tmp_path):
    objects = ["U/NN", "Kuchen/NN", "Ich/NN", "ich/PPER", "ich/PPER"] * 12
    more = (conllu(f"{FIRST}/VVFIN/0/root hoch/ADJA/3/nk {word}/1/oa") for word in objects)
    build(write(tmp_path / "a.conllu", "".join([*sentences(), *more])))
    assert {"u", "kuchen", "ich"} & {noun for group in groups() for noun in group} == {"kuchen"}


def test_a_similarity_table_stands_in_for_the_vectors(graph, corpus, tmp_path):
    across = sorted(map(sorted, zip(*NOUNS.values(), strict=True)))
    rows = "".join(f"{a.title()};{b};0,9\n" for group in across for a in group for b in group)
    path = write(tmp_path / "s.csv", f"noun1;noun2;similarity\n{rows}")
    summary = build(corpus, similarity=path, clusters="bic", clustering="medoids")
    assert summary.findings["aspect"].startswith("no classes")
    build(corpus, similarity=path, clusters="2-6-2")
    assert groups() == across


def test_a_model_classifies_a_corpus_that_lacks_its_verbs(graph, cli, corpus, gold, tmp_path):
    model = tmp_path / "de.model"
    trained = cli("train", "aspect", corpus, "--lang", "de", "--gold", gold, "--out", model)
    assert "55 labelled verbs, with an accuracy of 1.00" in trained.out
    other = write(tmp_path / "b.conllu", "".join(sentences(UNLABELLED | {FIRST: GOLD[FIRST]}, 1)))
    for path, method in ((model, "paper"), (ROOT / "tests/data/aspect-model-format-1", "best")):
        build(other, method, model=path)
        assert (classes("predicted"), classes("user")) == (UNLABELLED, {FIRST: GOLD[FIRST]})

    options = ("--lang", "de", "--aspect-model", model, "--steps", "aspect")
    relabelled = write(tmp_path / "c.conllu", other.read_text("utf-8").replace("0\troot", "0\t--"))
    assert "other tags or labels" in cli("build", relabelled, *options).err
    assert "other tags or labels" not in cli("build", other, *options).err

    def refusal(path, lang="de"):
        return cli("build", other, "--lang", lang, "--aspect-model", path).refusal()

    assert "a model for de, not en" in refusal(model, "en")
    assert "is damaged" in refusal(write(tmp_path / "cut", model.read_bytes()[:-50]))
    rows, about = pl.read_parquet(model), {"verbgraph-aspect-model": "1", "lang": "de"}
    for changed, metadata, cause in (
        (rows, {}, "is not an aspect model"),
        (rows, about | {"verbgraph-aspect-model": "2"}, "Upgrade"),
        (rows.with_columns(aspect=pl.lit("event")), about, "damaged"),
    ):
        changed.write_parquet(model, metadata=metadata)
        assert cause in refusal(model)


@pytest.mark.parametrize("method", ["best", "paper"])
def test_eval_prints_accuracy_kappa_and_the_confusion_matrix(cli, corpus, gold, method):
    out = evaluation(cli, corpus, gold, "--method", method, "--shuffles", 9, "--repeats", 2).out
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert lines[1:4] == [
        "accuracy 1.000, the mean of 1.000 1.000",
        "kappa 1.000",
        "majority 0.200",
    ]
    assert lines[4].endswith("p = 0.1")
    assert lines[-1] == "3 state 0 0 0 0 22"  # a class goes by its code, as in a gold table


@pytest.mark.parametrize("method", ["best", "paper"])
def test_random_labels_score_as_chance_even_if_the_pack_lists_them(cli, corpus, tmp_path, method):
    rng = random.Random(0)
    labels = {verb: rng.choice(list(ASPECT_CLASSES)) for verb in GOLD}
    pack = pack_with(VERBS | labels, tmp_path)
    path = write(tmp_path / "g.tsv", table(labels))
    options = ("--method", method, "--seeds", "--format", "json")
    (score,) = json.loads(evaluation(cli, corpus, path, *options, lang=pack).out)
    assert (score["verbs"], score["seed_verbs"]) == (55, 15)
    assert score["accuracy"] < 0.4


def test_training_reports_the_accuracy_on_the_table_and_not_on_the_pack(corpus, tmp_path):
    pack = pack_with(VERBS, tmp_path)

    def trained(labels):
        aspect = verbgraph.AspectSettings(gold=write(tmp_path / "g.tsv", table(labels)))
        settings = verbgraph.Settings(aspect=aspect)
        return verbgraph.train_aspect(corpus, pack, tmp_path / "m", settings=settings)

    model = trained({FIRST: "state", SECOND: "activity"})  # both wrong
    assert (model.verbs, model.tested, model.accuracy) == (70, 2, 0)
    with pytest.raises(InputError, match="none of the verbs in"):
        trained({"to run": "activity"})


def test_eval_says_what_its_score_does_not_cover(cli, corpus, gold, tmp_path):
    pack = pack_with(VERBS, tmp_path)
    fewer = write(tmp_path / "g.tsv", table({v: c for v, c in GOLD.items() if c != "state"}))
    noted = evaluation(cli, corpus, fewer, "--clusters", "bic", lang=pack).err
    quiet = evaluation(cli, corpus, gold, lang=pack).err
    for note in ("never predicted here: state.", "only with --method paper"):
        assert (note in noted, note in quiet) == (True, False)
    own = cli("eval", "aspect", corpus, "--lang", pack, "--shuffles", 0).err
    assert ("pack's own labels" in own, "pack's own labels" in quiet) == (True, False)


@pytest.mark.parametrize(
    "options", ["--aspect-column MR", "--no-aspect-seeds", "--aspect-seeds --aspect-model m"]
)
def test_an_option_that_needs_a_gold_table_is_refused_without_one(cli, corpus, options):
    assert "--aspect-gold" in cli("build", corpus, "--lang", "de", *options.split()).refusal()


def test_the_grid_and_the_ablation(cli, corpus, gold, tmp_path):
    grid = json.loads(evaluation(cli, corpus, gold, "--grid", "--format", "json").out)
    assert len({tuple(row.values())[:4] for row in grid}) == 3 * 3 * 2 * 2
    assert min(row["accuracy"] for row in grid) > 0.9
    outcome = evaluation(cli, corpus, gold, "--ablation", tmp_path / "a.svg", "--format", "json")
    scores = {row["features"]: row["accuracy"] for row in json.loads(outcome.out)}
    # The corpus has no prepositional objects.
    assert (len(scores), scores["a"], scores["asdp"], scores["p"] <= 0.2) == (15, 1, 1, True)
    assert all(f">{features}<" in (tmp_path / "a.svg").read_text("utf-8") for features in scores)


def test_missing_verbs_and_small_classes_are_named(graph, cli, corpus, tmp_path):
    labels = {v: name for v, name in GOLD.items() if name != "state"} | {RARE: "state"}
    path = write(tmp_path / "g.tsv", table(labels | {"zersägen": "activity"}))
    outcome = evaluation(cli, corpus, path)
    options = (corpus, "--lang", "de", "--aspect-gold", path)
    built = cli("build", *options, "--steps", "aspect")
    for each in (outcome, built, cli("train", "aspect", *options, "--out", tmp_path / "m")):
        assert "the corpus lacks them: zersägen." in each.err
        assert "each of 10 folds: state (1)." in each.err
    assert "on 45 verbs" in outcome.out
    few = write(tmp_path / "few.tsv", table({FIRST: "state", SECOND: "activity"}))
    assert "activity (1), state (1)" in evaluation(cli, corpus, few).refusal()
    absent = write(tmp_path / "absent.tsv", table({"zersägen": "state"}))
    assert "labelled verbs: none" in evaluation(cli, corpus, absent).refusal()
    training = ("train", "aspect", corpus, "--lang", "de", "--gold", few, "--out", tmp_path / "m")
    assert "too few" in cli(*training).refusal()


@pytest.mark.parametrize(
    "option",
    ["--clusters 0", "--clusters 3-5", "--clustering ward", "--context-words 7", "--repeats 0"],
)
def test_a_wrong_option_is_named(cli, corpus, gold, option):
    flag, value = option.split()
    cause = evaluation(cli, corpus, gold, flag, value).refusal().splitlines()[0]
    assert flag.removeprefix("--") in cause.replace(" ", "-")
    assert value in cause
