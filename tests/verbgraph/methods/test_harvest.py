import hashlib
import shutil

import pytest

import verbgraph
from tests.support.corpora import PACK, write
from tests.support.trees import tree
from verbgraph.kg.lang import load_pack
from verbgraph.kg.relations.evidence import all_patterns

PAIRS = [(f"a{n}ti", f"b{n}ti") for n in range(60)]
EVERY_VERB = verbgraph.Settings(min_verb_frequency=1, trust_lemmas=True)


def side(pair):
    first, second = hashlib.sha256("|".join(sorted(pair)).encode()).digest()[:2]
    return "reserved" if first < 77 else "unseen" if second % 3 == 0 else "seen"


@pytest.fixture
def inputs(tmp_path):
    """`otkako` and the known `kad` mark every pair; one more word marks each side of the split."""
    sentences = [
        f"{word}:SCONJ:2:mark {a}:VERB:3:advcl {b}:VERB:0:root"
        for a, b in PAIRS
        for word in ("otkako", "kad", side((a, b)))
    ]
    others = [*PAIRS, *((f"c{n}ti", f"d{n}ti") for n in range(300))]
    sentences += [
        f"{a}:VERB:0:root jer:SCONJ:3:mark {b}:VERB:1:advcl ja:NOUN:1:nsubj to:NOUN:1:obj"
        for a, b in others
    ]
    seeds = "verb1,verb2,relation\n" + "".join(f"{a},{b},happens-before\n" for a, b in PAIRS)
    corpus = write(tmp_path / "a.conllu", "".join(map(tree, sentences)))
    return corpus, write(tmp_path / "seeds.csv", seeds)


def test_patterns_come_from_seen_pairs_and_are_scored_on_the_unseen(inputs, tmp_path):
    folder = shutil.copytree(PACK.folder, tmp_path / "hr")
    out = folder / "harvested-patterns.toml"
    found = verbgraph.harvest_patterns(inputs[0], folder, inputs[1], out, settings=EVERY_VERB)
    seen, unseen = (sum(side(pair) == name for pair in PAIRS) for name in ("seen", "unseen"))
    assert found.select("pattern", "pairs", "seeds", "unseen_right", "unseen_judged").rows() == [
        ("Y > seen X", seen, seen, 0, 0),
        ("Y > otkako X", 60, seen, unseen, unseen),
    ]
    assert found["unseen_lift"].to_list() == pytest.approx([0, 2 * 360 / 60])
    assert "# otkako a" in out.read_text("utf-8")
    added = all_patterns(load_pack(folder))[len(all_patterns(PACK)) :]
    assert [(p.relation, p.text) for p in added] == found.select("relation", "pattern").rows()


def test_the_command_keeps_a_reviewed_file_and_explains_finding_nothing(inputs, cli, tmp_path):
    out = tmp_path / "new.toml"
    command = ("train", "patterns", inputs[0], "--lang", "hr", "--seeds", inputs[1], "--out", out)
    assert "Y > otkako X" in cli(*command).out
    write(out, out.read_text("utf-8") + "# reviewed\n")
    assert "was changed" in cli(*command).refusal()
    out.unlink()
    for label in ("antonymy", "none"):
        write(inputs[1], f"verb1,verb2,relation\na1ti,b1ti,{label}\n")
        assert "more seed pairs" in cli(*command).refusal()
