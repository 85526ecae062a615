"""`--method best` and `train relations`, as a user meets them."""

import itertools
import random
import re
import shutil

import numpy as np
import polars as pl
import pytest

import verbgraph
from tests.support.corpora import DEMO, PACK, ROOT, sentence, write

MODEL = PACK.folder / "relation-model.npz"
ONLY = ("--steps", "relations")


def build(corpus, lang, model=None):
    settings = verbgraph.Settings(steps="relations", relation_model=model)
    return verbgraph.build(corpus, lang, settings=settings)


def relations(name="hr", **options):
    return {row[:3]: row[3] for row in verbgraph.relations(name, **options).iter_rows()}


def test_a_model_of_format_1_still_builds(graph):
    model = ROOT / "tests" / "data" / "relation-model-format-1"
    build(DEMO, "hr", model)
    assert relations()["kupiti", "antonymy", "prodati"] > 0.5


def test_a_pack_without_a_model_goes_by_the_corpus_until_it_is_trained(graph, cli, tmp_path):
    pack = tmp_path / "xx"
    shutil.copytree(PACK.folder, pack, ignore=shutil.ignore_patterns("*.npz"))
    assert "scored without a model" in cli("build", DEMO, "--lang", pack, *ONLY).out
    assert 0 < relations("xx")["kupiti", "antonymy", "prodati"] < 1

    # In this language, "pa" joins opposites, which no pack would guess.
    rng = random.Random(0)
    verbs = [f"{a}{b}ati" for a in "bdgkmp" for b in "lrv"]
    pairs = list(itertools.combinations(verbs, 2))
    opposite = rng.sample(pairs, 30)
    lines = [f"v/{a} {'pa' if (a, b) in opposite else 'x'} v/{b}" for a, b in pairs]
    texts = (sentence(f"{line} n{n}:obj") for line in lines for n in range(3))
    corpus = write(tmp_path / "a.conllu", "".join(texts))
    rows = [f"{a},{b},{'antonymy' if (a, b) in opposite else 'none'}\n" for a, b in pairs]
    unseen = opposite[:5]
    rows = [row for row, pair in zip(rows, pairs, strict=True) if pair not in unseen]
    train = ("train", "relations", corpus, "--lang", pack, "--out", pack / MODEL.name)
    train += ("--with-reserved", "--gold")
    few, enough = ("verb1,verb2,relation\n" + "".join(rows[:n]) for n in (60, None))
    assert "Training takes 100" in cli(*train, write(tmp_path / "a.csv", few)).refusal()
    assert "148 judged pairs" in cli(*train, write(tmp_path / "a.csv", enough)).out
    build(corpus, pack)
    sure = {key for key, confidence in relations("xx").items() if confidence > 0.5}
    assert sure <= {(a, "antonymy", b) for a, b in opposite}
    assert sum((a, "antonymy", b) in sure for a, b in unseen) >= 4


def test_a_label_of_none_takes_its_edge_away_unless_its_pair_is_reserved(graph, cli, tmp_path):
    # The second pair is reserved.
    rows = "verb1,verb2,relation\nkupiti,prodati,none\nohladiti,zagrijati,none\n"
    model, gold = tmp_path / "m", write(tmp_path / "a.csv", rows)
    outcome = cli("train", "relations", DEMO, "--lang", "hr", "--out", model, "--gold", gold)
    assert "left out 1 label(s) of pairs reserved" in outcome.err
    build(DEMO, "hr", model)
    assert ("kupiti", "antonymy", "prodati") not in relations()
    assert ("ohladiti", "antonymy", "zagrijati") in relations()
    assert not verbgraph.why("kritizirati", "pohvaliti")[0].precedents  # not the pack's model


def test_any_of_the_papers_scores_turns_the_model_off(graph, cli):
    assert cli("build", DEMO, "--lang", "hr", "--score", "frequency", *ONLY).code == 0
    assert relations()["kupiti", "antonymy", "prodati"] == 4


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2}, "has format 2"),
        ({"lang": "de"}, "a model for de, not hr"),
        ({"hidden": np.zeros((2, 2))}, "damaged"),
        ({"output_bias": np.full(4, np.nan)}, "damaged"),
        ({"features": np.array([{}])}, "damaged"),
        ({"features": ["colour"]}, "damaged"),
        ({"verb1": ["a"]}, "damaged"),
    ],
)
def test_a_faulty_model_is_refused(cli, tmp_path, changes, cause):
    np.savez(tmp_path / "m.npz", **dict(np.load(MODEL)) | changes)
    command = ("build", DEMO, "--lang", "hr", "--relation-model", tmp_path / "m.npz")
    assert cause in cli(*command).refusal()


def test_a_model_must_be_one_and_goes_only_with_best(cli, tmp_path):
    command = ("build", DEMO, "--lang", "hr", "--relation-model")
    assert "is not a relation model" in cli(*command, DEMO).refusal()
    assert "cannot be read" in cli(*command, tmp_path / "none").refusal()
    assert "cannot go with" in cli(*command, MODEL, "--method", "paper").refusal()


@pytest.fixture(scope="class")
def built(class_graph):
    return build(DEMO, "hr")


@pytest.mark.usefixtures("built")
class TestOnOneBuild:
    """The tests that change it come last."""

    def test_confidence_is_a_probability_that_why_explains_and_precision_cuts(self, cli):
        found = relations()
        assert found["kupiti", "antonymy", "prodati"] > 0.9
        assert set(relations(variant="precision")) == {key for key, p in found.items() if p >= 0.8}
        doubtful = verbgraph.relations("hr").filter(pl.col("confidence") < 0.4)
        assert ("oprati", "happens-before", "narezati") in found
        assert doubtful["frequency"].min() > 0 == doubtful["frequency"].null_count()

        seen = cli("why", "kupiti", "prodati").out
        assert "drivers   analogies +" in seen
        assert "kupiti ili prodati" in seen
        inferred = cli("why", "kritizirati", "pohvaliti").out
        assert "kritizirati opposite of pohvaliti" in inferred
        assert "no sentence" in inferred
        assert re.search(r"labels +\w+ opposite of \w+; ", inferred)

    def test_a_release_names_its_model_by_content_and_keeps_its_drivers(self, built, cli, tmp_path):
        assert (
            build(DEMO, "hr", shutil.copy(MODEL, tmp_path / "copy.npz")).resource == built.resource
        )
        verbgraph.export("hr", "turtle", tmp_path / "hr.ttl", whole=True)
        assert cli("load", tmp_path / "hr.ttl", "--name", "again").code == 0
        own, loaded = (verbgraph.why("kupiti", "prodati", name=n)[0] for n in ("hr", "again"))
        assert own.drivers == loaded.drivers != {}

        export = ("export", "hr", "--format", "turtle", "--out")
        assert "holds release" in cli(*export, tmp_path / "hr.ttl").refusal()
        assert "--whole" in cli(*export, tmp_path / "lean.ttl").err
        assert b"vg:driver" not in (tmp_path / "lean.ttl").read_bytes()
        assert "not a whole release" in cli("load", tmp_path / "lean.ttl", "--name", "lean").err
        (lean,) = verbgraph.releases("lean")
        rest = pl.exclude("drivers", "driver_effects")
        for table in built.folder.glob("*.parquet"):
            ours, theirs = (pl.read_parquet(f / table.name) for f in (built.folder, lean.folder))
            assert ours.select(rest).equals(theirs.select(rest)), table.name

    def test_curation_reaches_other_pairs_by_analogy(self, cli, tmp_path):
        train = (
            "train",
            "relations",
            DEMO,
            "--lang",
            "hr",
            "--out",
            tmp_path / "m",
            "--with-reserved",
        )
        assert "nothing to learn" in cli(*train).refusal()
        assert "has no curation" in cli(*train, "--curation", "hr").refusal()
        before = relations().get(("narezati", "happens-before", "skuhati"), 0)
        for pair in ("nasjeckati skuhati", "narezati kuhati", "nasjeckati kuhati"):
            first, second = pair.split()
            assert cli("curate", "add", "hr", first, "happens-before", second).code == 0
        assert "network was kept" in cli(*train, "--curation", "hr").out
        assert (
            cli("build", DEMO, "--lang", "hr", "--relation-model", tmp_path / "m", *ONLY).code == 0
        )
        assert relations()["narezati", "happens-before", "skuhati"] > before


@pytest.fixture(scope="class")
def english(class_graph, tmp_path_factory):
    saying = "say tell state declare utter remark mention announce assert speak report add"
    lines = [f"v/{verb} it:obj" for verb in saying.split()]
    lines += [f"v/find by v/{means} the x:obj" for means in ("search", "sing")]
    corpus = tmp_path_factory.mktemp("corpus") / "a.conllu"
    build(write(corpus, "".join(map(sentence, lines * 2))), "en")
    return relations("en")


class TestInEnglish:
    def test_verb_shows_the_surest_of_each_relation_until_asked_for_all(self, english, cli):
        similar = sum(key[1] == "similarity" and "say" in key for key in english)
        brief, whole = (cli("verb", "say", *flag).out for flag in ([], ["--all"]))
        assert brief.count("similar to") == 6 < similar == whole.count("similar to")
        assert "more with --all" in brief
        assert "--all" not in whole

    def test_enablement_is_a_likely_happens_before_that_its_patterns_match(self, english):
        enabling = {key: confidence for key, confidence in english.items() if "enablement" in key}
        earlier = english["search", "happens-before", "find"]
        assert enabling == {("search", "enablement", "find"): earlier}
