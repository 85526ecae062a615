"""The German and English packs, and a user's own."""

import re

import pytest

import verbgraph
from tests.support.corpora import DEMO, PAPER, ROOT, facts, hits, sentence, write
from verbgraph.kg.lang import load_pack
from verbgraph.kg.schema.verbs import RELATIONS

VERBS = {"de": ("prüft/prüfen", "erkennt/erkennen"), "en": ("reviewing/review", "assessed/assess")}


@pytest.mark.parametrize(
    ("lang", "text", "relation"),
    [
        ("en", "they {x} and {y}", "similarity"),
        ("en", "they {x} , i.e. , {y}", "similarity"),
        ("en", "Either {x} or {y}", "antonymy"),
        ("en", "not only {x} it but {y} it", "intensity"),
        ("en", "{y} , or at least {x}", "intensity"),
        ("en", "{x} it and then {y}", "happens-before"),
        ("en", "{y} it by {x} the facts", "enablement"),
        ("de", "er {x} und {y}", "similarity"),
        ("de", "weder {x} noch {y}", "antonymy"),
        ("de", "{y} oder zumindest {x}", "intensity"),
        ("de", "er {y} es , nachdem er es {x}", "happens-before"),
        ("de", "er {y} es , indem er es {x}", "enablement"),
    ],
)
def test_a_sentence_gives_its_relation_in_the_right_direction(lang, text, relation):
    pack, (x, y) = load_pack(lang), VERBS[lang]
    relations = {pattern.text: pattern.relation for pattern in pack.patterns}
    found = [(a, relations[p], b) for a, p, b in hits([text.format(x=x, y=y)], pack)]
    assert found == [(x.split("/")[1], relation, y.split("/")[1])]
    assert set(relations.values()) == set(RELATIONS)


def test_a_pattern_does_not_count_for_the_verbs_that_it_bars():
    found = hits(["come/come and see/see", "come/come or go/go"], load_pack("en"))
    assert list(found) == [("come", "X or Y", "go")]


def test_enablement_reaches_the_graph_by_the_papers_method(graph, tmp_path):
    texts = ["we:nsubj assess/assess risk:obj by reviewing/review the facts"] * 2
    texts += ["we:nsubj review/review risk:obj", "dogs:nsubj eat/eat food:obj"] * 2
    corpus = write(tmp_path / "a.conllu", "".join(map(sentence, texts)))
    verbgraph.build(corpus, "en", settings=PAPER)
    assert ("review", "enablement", "assess") in facts("en")


def test_another_language_is_not_taken_for_english(cli, tmp_path):
    path = write(tmp_path / "a.conllu", DEMO.read_text("utf-8") * 3)
    assert "looks like Croatian, not English" in cli("build", path, "--lang", "en").refusal()


@pytest.fixture
def own_pack(tmp_path):
    """The pack that the manual writes."""
    page = (ROOT / "docs" / "packs.md").read_text("utf-8")
    for name, text in re.findall(r"```toml\n# (\S+)\n(.*?)```", page, re.DOTALL):
        write(tmp_path / name, "\ufeff" + text.replace("\n", "\r\n"))
    return tmp_path / "bosnian"


def test_a_users_pack_builds(graph, cli, own_pack):
    assert cli("build", DEMO, "--lang", own_pack).code == 0
    assert [(r.name, r.lang) for r in verbgraph.resources()] == [("bs", "bs")]
    assert ("kupiti", "antonymy", "prodati") in facts("bs")


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("pack.toml", "stop_verbs", "stop_words", "unknown field `stop_words`"),
        ("pack.toml", '"Bosnian"', "Bosnian", "line 1"),
        ("pack.toml", '"ud"', '"pdt"', "no scheme 'pdt'"),
        ("pack.toml", "subject =", "agent =", "no word class or role 'agent'"),
        ("patterns.toml", "antonymy", "opposition", "no relation 'opposition'"),
        ("patterns.toml", "X ili Y", "X Y", "needs one X, one Y and a cue word"),
        ("patterns.toml", "max_gap = 4", "max_gap = 400", "max_gap"),
    ],
)
def test_a_faulty_pack_is_explained(cli, own_pack, file, old, new, cause):
    path = own_pack / file
    write(path, path.read_text("utf-8").replace(old, new))
    message = cli("build", DEMO, "--lang", own_pack).refusal()
    assert message.startswith(str(path))
    assert cause in message
