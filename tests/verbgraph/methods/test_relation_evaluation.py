import itertools
import json
import random

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import cohen_kappa_score

import verbgraph
from tests.support.corpora import facts, publish_candidates, write
from verbgraph.kg.relations.validation import calibration_error, calibration_interval

S, A, W, B, N = "similarity", "antonymy", "intensity", "happens-before", "none"
EDGES = [("a", S, "b", 4), ("a", B, "c", 3), ("a", A, "d", 2), ("x", S, "y", 1)]
GOLD = [("b", S, "a"), ("c", B, "a"), ("a", N, "d"), ("a", S, "unknown")]


def table(path, rows):
    lines = (
        f"{a}\t{b}\t{relation}\n" for a, relation, b in [("verb1", "relation", "verb2"), *rows]
    )
    return write(path, "".join(lines))


def slow_scores(edges, gold, pairs):
    """Return {relation: (precision, recall, F1)}. A pair may be listed several times."""

    def measures(relations):
        found, wanted = (
            [t for pair in pairs for t in some.get(pair, ()) if t[1] in relations]
            for some in (edges, gold)
        )
        right = sum(t in gold[frozenset(t[::2])] for t in found)
        p, r = right / (len(found) or 1), right / (len(wanted) or 1)
        return p, r, 2 * p * r / (p + r or 1)

    each = {relation: measures([relation]) for relation in (S, A, B)}
    return each | {"micro": measures(each), "macro": np.mean(list(each.values()), axis=0)}


def by_pair(triples):
    grouped = {}
    for triple in triples:
        grouped.setdefault(frozenset(triple[::2]), set()).add(triple)
    return grouped


def test_scores_and_intervals_agree_with_a_slow_count(graph, tmp_path):
    rng, rows, gold = random.Random(0), [], []
    for a, b in itertools.combinations("abcdefghijklmnopqrstuvw", 2):
        choices = [(a, S, b), (a, A, b), (a, B, b), (b, B, a)]
        rows += [(*choice, rng.randint(1, 9)) for choice in rng.sample(choices, rng.randint(0, 3))]
        gold += rng.sample([*choices, (a, N, b)], rng.randint(0, 2))
    publish_candidates("t", rows)
    found = verbgraph.evaluate_relations("t", table(tmp_path / "gold.tsv", gold)).table
    edges, gold = by_pair(facts("t")), by_pair(gold)
    pairs = list(gold)
    expected = slow_scores(edges, gold, pairs)
    draws = [slow_scores(edges, gold, rng.choices(pairs, k=len(pairs))) for _ in range(400)]
    found = found.filter(variant="coverage")
    assert found["relation"].to_list() == list(expected)
    for row in found.iter_rows(named=True):
        name = row["relation"]
        assert [row["precision"], row["recall"], row["f1"]] == pytest.approx(expected[name])
        interval = np.percentile([draw[name][2] for draw in draws], (2.5, 97.5))
        assert [row["f1_low"], row["f1_high"]] == pytest.approx(interval, abs=0.025)


def test_the_command_counts_direction_and_draws_the_figure(graph, cli, tmp_path):
    publish_candidates("t", EDGES)
    command = ("eval", "relations", "t", "--gold", table(tmp_path / "gold.tsv", GOLD))

    def counts(*options):
        rows = json.loads(cli(*command, "--format", "json", *options).out)
        return {row["relation"]: (row["right"], row["judged"], row["gold"]) for row in rows}

    totals = dict.fromkeys(("micro", "macro"), (1, 3, 3))
    assert counts() == {S: (1, 1, 2), A: (0, 1, 0), B: (0, 1, 1), **totals}
    assert counts("--known-verbs")[S] == (1, 1, 1)
    assert counts("--top", 2)["micro"] == counts("--min-confidence", 3)["micro"] == (1, 2, 3)

    outcome = cli(*command, "--plot", tmp_path / "figure.svg")
    assert "4 pairs; 1 have a verb that t lacks" in outcome.err
    assert "0.33 (" in outcome.out
    assert "micro-averaged precision" in (tmp_path / "figure.svg").read_text()
    curve = verbgraph.evaluate_relations("t", command[-1]).curve.filter(score="confidence")
    assert curve.select("edges", "precision").rows() == [(1, 1), (2, 1 / 2), (3, 1 / 3), (4, 1 / 3)]

    assert "image" in cli(*command, "--plot", tmp_path / "figure.doc").refusal()
    assert "--top" in cli(*command, "--top", 0).refusal()
    table(command[-1], [("p", S, "q")])
    assert "one language" in cli(*command).refusal()
    table(command[-1], [("a", N, "b")])
    assert counts()["micro"] == (0, 1, 0)


def test_a_list_of_antonyms_judges_no_other_relation(graph, tmp_path):
    publish_candidates("t", EDGES)
    gold = table(tmp_path / "gold.tsv", [("a", A, "c"), ("d", A, "a")])
    found = verbgraph.evaluate_relations("t", gold, top=9).table
    assert found.select("relation", "precision", "recall").row(-2) == ("micro", 1, 0.5)


def test_aspect_partners_are_counted_apart(graph, tmp_path):
    publish_candidates("t", EDGES)
    gold = [("b", "Aspect partners", "a"), ("x", N, "y"), ("x", "P", "c"), ("a", A, "d")]
    found = verbgraph.evaluate_relations("t", table(tmp_path / "gold.tsv", gold), top=9).table
    counts = {row[0]: row[1:] for row in found.select("relation", "right", "judged", "gold").rows()}
    assert counts[S] == (0, 1, 0)
    assert counts["micro"] == (1, 2, 1)
    assert counts["aspect-partners"] == (1, 1, 2)


def test_calibration_error_weighs_each_bin():
    edges = pl.DataFrame(
        {"confidence": [0.8] * 5 + [0.3, 0.3, 1.0], "right": [1, 1, 1, 1, 0, 1, 1, None]}
    )
    assert calibration_error(edges.cast({"right": bool})) == pytest.approx(1.4 / 7)


def test_the_calibration_errors_interval_agrees_with_a_bootstrap():
    rng = np.random.default_rng(0)
    confidence = rng.uniform(0.4, 1, 600)
    edges = pl.DataFrame({"confidence": confidence, "right": rng.random(600) < confidence - 0.1})
    draws = [calibration_error(edges[rng.integers(600, size=600)]) for _ in range(200)]
    assert calibration_interval(edges) == pytest.approx(np.percentile(draws, (2.5, 97.5)), abs=0.01)


def test_a_blind_sample_hides_the_prediction_and_can_be_labelled(graph, cli, tmp_path):
    publish_candidates("t", [(f"a{n}", B, f"b{n}", n + 1) for n in range(100)])
    command = ("eval", "sample", "t", "--size", 30, "--top", 50)
    text = cli(*command).out
    assert text == cli(*command).out != cli(*command, "--seed", 1).out
    rows = [line.split("\t") for line in text.splitlines()[1:]]
    assert len({a[1:] for a, _, _ in rows if int(a[1:]) >= 50}) == 30
    assert ({a[0] for a, _, _ in rows}, {label for *_, label in rows}) == ({"a", "b"}, {""})
    labelled = [(a, B if a < b else "happens after", b) for a, b, _ in rows]
    scores = verbgraph.evaluate_relations("t", table(tmp_path / "mine.tsv", labelled), top=50)
    assert scores.table.select("right", "judged").row(0) == (30, 30)

    reserved = verbgraph.sample_pairs("t", reserved=True)
    everything = table(tmp_path / "all.tsv", facts("t"))
    assert (
        15
        < len(reserved)
        == verbgraph.evaluate_relations("t", everything, reserved=True).pairs
        < 45
    )


def test_kappa_agrees_with_scikit_learn(cli, tmp_path):
    rng, labels = random.Random(0), [S, A, B, "happens-after", N, "BS"]
    one = rng.choices(labels, k=200)
    other = [label if rng.random() < 0.6 else rng.choice(labels) for label in one]
    files = [
        table(tmp_path / name, [(f"a{n}", label, f"b{n}") for n, label in enumerate(given)])
        for name, given in (("one.tsv", one), ("other.tsv", [*other, S]))
    ]
    rows = json.loads(cli("eval", "agreement", *files, "--format", "json").out)
    kappas = {row["relation"]: row["kappa"] for row in rows}
    assert kappas["all"] == pytest.approx(cohen_kappa_score(one, other))
    opposite = ([label == A for label in given] for given in (one, other))
    assert kappas[A] == pytest.approx(cohen_kappa_score(*opposite))
    assert "two" in cli("eval", "agreement", files[0]).refusal()
    apart = table(tmp_path / "apart.tsv", GOLD)
    assert "no pair in common" in cli("eval", "agreement", files[0], apart).refusal()
