"""Languages without a pack or without a model, and starting a pack."""

import re

import polars as pl
import pytest

import verbgraph
from tests.support.corpora import DEMO, DEMO_TEXT, facts, hits, parse, sentence, write
from tests.support.ud_samples import HINDI, JAPANESE, conllu, sample
from verbgraph.kg.lang import load_pack
from verbgraph.kg.words.whitelists import is_infinitive

USAGE = ("--steps", "usage")


@pytest.mark.parametrize(
    ("lang", "groups", "verb", "noun"),
    [("hi", HINDI, "पढ़ना", "किताब"), ("ja", JAPANESE, "読む", "本")],
)
def test_a_ud_corpus_builds_without_a_pack(graph, cli, tmp_path, lang, groups, verb, noun):
    built = cli("build", write(tmp_path / "a.conllu", sample(lang)), "--lang", lang)
    assert f"verbgraph pack new {lang}" in built.out
    assert verbgraph.resources()[0].verbs == 12
    objects = [c.word for c in verbgraph.sketch(verb).collocations if c.slot == "object"]
    assert noun in objects
    assert {line.verb[:2] for line in verbgraph.uses(verb, word=noun).lines} == {verb[:2]}

    group_of = {v.split("/")[1]: verbs for verbs in groups for v in verbs.split()}
    found = verbgraph.relations(lang)
    assert set(found["basis"]) == {"supported"}
    assert all(group_of[a] == group_of[b] for a, b in found["verb1", "verb2"].iter_rows())
    first, second = found["verb1", "verb2"].row(0)
    assert "object: " in cli("why", first, second).out


def test_the_order_of_verbs_needs_no_pack(graph, tmp_path):
    def told(first, second, noun):
        words = [f"{first} {first} VERB _ 0 root", f"{noun} {noun} NOUN _ 1 obj"]
        words += ["ja ja CCONJ _ 4 cc", f"{second} {second} VERB _ 1 conj"]
        return f"# newdoc id = {first}{noun}\n" + conllu(words)

    steps = [("pestä", "kuivata"), ("ostaa", "syödä"), ("avata", "lukea"), ("etsiä", "löytää")]
    text = "".join(told(*pair, f"esine{'a' * n}") for pair in steps for n in range(12))
    settings = verbgraph.Settings(steps="relations")
    verbgraph.build(write(tmp_path / "a.conllu", text), "fi", settings=settings)
    orders = {(a, b) for a, relation, b in facts("fi") if relation == "happens-before"}
    assert orders == set(steps)


@pytest.mark.parametrize(
    ("typed", "code", "name"),
    [
        *((typed, "pl", "Polish") for typed in ("pl", "POL", "pl-PL", "polish")),
        ("grc", "grc", "Ancient Greek"),
        ("hrv", "hr", "Croatian"),
        ("sr-Cyrl", "sr", "Serbian"),
    ],
)
def test_a_language_is_found_by_any_of_its_codes(typed, code, name):
    pack = load_pack(typed)
    assert (pack.code, pack.name, pack.is_universal) == (code, name, code in ("pl", "grc"))


def test_lemmas_of_any_script_are_verbs():
    verbs = ["吃", "먹+다", "قَال", "з'явитися", "ära_minema", "give up", "ở"]
    words = pl.DataFrame({"lemma": [*verbs, "a", "don't", "3d", "-", "go."]})
    assert words.filter(is_infinitive(pl.col("lemma"), load_pack("ko")))["lemma"].to_list() == verbs


@pytest.mark.parametrize(
    ("file", "text", "options", "cause"),
    [
        ("a.conllu", sample("hi"), ["qq"], "no language has that code"),
        ("a.conllu", re.sub(r"\t\S+\tVERB", "\t_\tVERB", sample("hi")), ["hi"], "not lemmatised"),
        ("a.txt", "लड़का रोटी खाता है।", ["hi"], "no model for raw Hindi text"),
        ("a.conllu", sample("hi"), ["hi", "--steps", "events"], "pack new"),
    ],
    ids=["code", "lemmas", "no model", "step"],
)
def test_bad_input_is_refused_and_stores_nothing(graph, cli, tmp_path, file, text, options, cause):
    assert cause in cli("build", write(tmp_path / file, text), "--lang", *options).refusal()
    assert verbgraph.resources() == []


@pytest.mark.parametrize(
    ("lang", "text", "found"),
    [
        ("sl", "odpre/odpreti ali zapre/zapreti", ("odpreti", "X ali Y", "zapreti")),
        ("es", "sale/salir u entra/entrar", ("salir", "X o Y", "entrar")),
        ("es", "abrirlo/abrir o cerrarlo/cerrar", ("abrir", "X o Y", "cerrar")),
        ("sr", "воли/волети или мрзи/мрзети", ("voleti", "X ili Y", "mrzeti")),
    ],
)
def test_the_new_packs_patterns_match(lang, text, found):
    assert list(hits([text], load_pack(lang))) == [found]


@pytest.mark.parametrize("word", ["decírselo\tdecir él él", "-dijo\t-decir"])
def test_spanish_lemmas_lose_their_clitics_and_dashes(word):
    text = f"1\t{word}\tVERB\t_\t_\t0\troot\t_\t_\n\n"
    assert parse(text, load_pack("es")).table.tokens["lemma"].to_list() == ["decir"]


def test_serbian_is_one_language_in_both_scripts_and_pronunciations(graph, cli, tmp_path):
    uses = ["где:nsubj реши/решити проблем:obj", "gde:nsubj reši/rešiti problem:obj"] * 5
    uses += ["niko:nsubj riješi/riješiti problem:obj"] * 3
    corpus = write(tmp_path / "a.conllu", "".join(map(sentence, uses)))
    assert "looks like" not in cli("build", corpus, "--lang", "sr", *USAGE).err
    for typed in ("rešiti", "riješiti", "Решити"):
        found = verbgraph.sketch(typed)
        objects = [(c.word, c.count) for c in found.collocations if c.slot == "object"]
        assert (found.lemma, objects) == ("rešiti", [("problem", 13)])


@pytest.mark.parametrize(
    ("word", "lang", "note"),
    [
        ("gde", "hr", "looks like Serbian, not Croatian"),
        ("tudi", "hr", "looks like Slovene, not Croatian"),
        ("tko", "sr", "looks like Croatian, not Serbian"),
    ],
)
def test_a_neighbouring_language_is_noticed(cli, tmp_path, word, lang, note):
    corpus = write(tmp_path / "a.conllu", sentence(f"{word} radi/raditi posao:obj") * 20)
    assert note in cli("pack", "check", lang, corpus).err


def test_a_new_pack_is_filled_from_the_corpus_and_checked(cli, tmp_path):
    pack = tmp_path / "bosnian"
    assert cli("pack", "new", "bs", DEMO, "--out", pack).code == 0
    started = load_pack(pack)
    assert (started.name, started.code) == ("Bosnian", "bs")
    assert "biti" in started.stop_verbs
    assert "exists already" in cli("pack", "new", "bs", "--out", pack).refusal()
    assert "has no pattern" in cli("pack", "check", pack).out

    patterns = (pack / "patterns.toml").read_text("utf-8").replace("# antonymy", "antonymy")
    write(pack / "patterns.toml", patterns.replace("X or Y", "X ili Y"))
    assert " ili " in DEMO_TEXT
    assert [finding.message for finding in verbgraph.check_pack(pack, DEMO)] == [
        "'not X but Y' (antonymy) never matches."
    ]

    (pack / "tree-patterns.toml").rename(pack / "tree_patterns.toml")
    write(pack / "patterns.toml", '[patterns]\nsimilarity = ["X i Y"]\nantonymy = ["X i Y"]')
    checked = cli("pack", "check", pack)
    assert checked.code == 1
    assert "Name it tree-patterns.toml" in checked.out
    assert "'X i Y' stands under 2 relations" in checked.out


@pytest.mark.parametrize("lang", ["hr", "de", "en", "sl", "sr", "es"])
def test_our_packs_have_no_mistakes(lang):
    assert verbgraph.check_pack(lang) == []
