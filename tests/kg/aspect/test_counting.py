import hashlib
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
import pytest

import verbgraph
from tests.support.aspect_data import RARE, VERBS, conllu, sentences
from tests.support.corpora import write
from verbgraph.corpus.count import count_corpus
from verbgraph.corpus.words import job_with_words, listed_words, table_of_uses, use_counter
from verbgraph.kg.aspect.samples import count_features
from verbgraph.kg.aspect.settings import WINDOWS
from verbgraph.kg.aspect.text import TextCounter, sample_text
from verbgraph.kg.aspect.vectors import cooccurrences
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.lang import load_pack
from verbgraph.kg.lang.aspect import load_cues, load_seeds
from verbgraph.kg.schema.aspect import ASPECT_CLASSES, CLUSTER_SLOTS
from verbgraph.loaders.corpus.files import find_files

GERMAN = load_pack("de")
HE_RUNS = "er/PPER/2/sb laufen/VVFIN/0/root"


def counted(text, lang="de", least=1, **options):
    """Return the aspect step's counts, the lexicon and the table of uses."""
    pack, settings = load_pack(lang), verbgraph.Settings(min_verb_frequency=least)
    job = job_with_words(pack, {"aspect": TextCounter()} | use_counter(pack, settings))
    with TemporaryDirectory() as folder:
        files = find_files([write(Path(folder, "a.conllu"), text)], SILENT)
        found = count_corpus(files, job, settings, SILENT, **options)
    lexicon = listed_words(found, pack, settings)
    return found.counts["aspect"], lexicon, table_of_uses(found, lexicon, {})


def features(uses, verbs, lang="de", **options):
    verbs = pl.Series(list(verbs))
    return pl.concat(count_features(uses, verbs, verbs, load_cues(load_pack(lang)), **options))


def seen(words, verb, lang="de"):
    # The verb is too rare for the shared sample, so it is searched for.
    text = conllu(words) + conllu("x/NN/2/nsubj y/VERB/0/root")  # a corpus must have a subject
    table = features(counted(text, lang, least=9)[2], [verb], lang)
    rows = table.filter(pl.col("view").is_in(["cue", *CLUSTER_SLOTS]))["view", "feature"].rows()
    return set(map(" ".join, rows))


@pytest.mark.parametrize(
    ("words", "cues"),
    [
        (HE_RUNS, ""),
        ("laufen/VVIMP/0/root", "imperative"),
        ("laufen/VVFIN/0/root/Mood=Imp sie/PPER/1/sb", "imperative"),
        ("hören/VVFIN/0/root auf/PTKVZ/1/svp laufen/VVINF/1/oc", "stop"),
        ("überzeugen/VVFIN/0/root laufen/VVINF/1/oc", "convince"),
        ("stoppen/VVFIN/0/root laufen/VVFIN/1/cj", ""),
        (f"{HE_RUNS} minutenlang/ADJD/2/mo", "duration"),
        (f"{HE_RUNS} in/APPR/2/mo Minute/NN/3/nk", "duration time-unit"),
        (f"{HE_RUNS} Stunde/NN/2/mo", "time-unit"),
        (f"{HE_RUNS} Seit/APPR/2/mo Jahr/NN/3/nk", "since time-unit"),
        (f"{HE_RUNS} seit/APPR/2/mo Krieg/NN/3/nk", ""),
        ("Jahr/NN/2/sb laufen/VVFIN/0/root", ""),
        (f"{HE_RUNS} mit/APPR/2/mo Sorgfalt/NN/3/nk", "carefully"),
        (f"{HE_RUNS} absichtlich/ADJD/2/mo", "deliberately"),
        ("sein/VAFIN/0/root fast/ADV/1/mo laufen/VVPP/1/oc", "almost"),
        (f"{HE_RUNS} fast/ADV/4/mo immer/ADV/2/mo", ""),
    ],
)
def test_each_aspectual_feature(words, cues):
    found = {item.removeprefix("cue ") for item in seen(words, "laufen") if item.startswith("cue ")}
    assert found == set(cues.split())


def test_an_english_imperative_is_a_bare_main_verb():
    assert seen("run/VB/0/root", "run", "en") == {"cue imperative"}
    assert seen("will/MD/2/aux run/VB/0/root", "run", "en") == set()


def test_the_three_slots_of_a_split_verb_and_the_subject_of_its_modal():
    words = (
        "Firma/NN/2/sb müssen/VMFIN/0/root Kunde/NN/7/da Auto/NN/7/oa in/APPR/7/mo Werk/NN/5/nk "
        "stellen/VVINF/2/oc her/PTKVZ/7/svp"
    )
    assert seen(words, "herstellen") == {"subject firma", "object auto", "prepositional werk"}
    assert seen(words, "müssen") == {"subject firma"}


def test_samples_have_their_size_however_the_corpus_is_cut():
    samples = []
    # With a threshold of 99, no verb is in the shared sample.
    for options in ({}, {"shard_bytes": 100_000}, {"shard_bytes": 100_000, "least": 99}):
        counts, lexicon, uses = counted("".join(sentences()), **options)
        table = features(uses, VERBS, most=7)
        words = sample_text(counts, lexicon, most=7)
        around = cooccurrences(words, words.nouns, lexicon.nouns.words["lemma"], 200)
        samples.append((sorted(table.rows()), around.toarray().tolist()))
    assert samples[0] == samples[1] == samples[2]
    for view in ("uses", "object"):
        sizes = table.filter(view=view).group_by("verb").agg(pl.sum("count"))
        assert dict(sizes.rows()) == dict.fromkeys(VERBS, 7) | {RARE: 5}
    assert set(around.sum(axis=1)) == {2 * 7}


def test_a_noun_counts_under_its_listed_lemma():
    text = "".join(conllu(f"heben/VVFIN/0/root {noun}/NN/1/oa") * 9 for noun in ("Arm", "Arm|Arme"))
    counts, lexicon, uses = counted(text)
    assert features(uses, ["heben"]).filter(view="object").rows() == [
        ("heben", "object", "arm", 18)
    ]
    # As if the lemmatiser had also made a verb of it, which was then merged with a real one.
    merged = pl.DataFrame({"spelling": ["heben", "Arm"], "lemma": "heben"})
    words = sample_text(
        counts, replace(lexicon, rarer_verbs=replace(lexicon.verbs, spellings=merged))
    )
    assert words.lemmas.gather(words.word[words.nouns]).to_list() == ["arm"] * 18


@pytest.mark.parametrize("dimensions", WINDOWS)
def test_cooccurrences_are_those_of_a_plain_loop(dimensions):
    rng = random.Random(dimensions)
    nouns, others = ["haus", "brot", "ziel"], [f"w{number}" for number in range(300)]
    text = [rng.choices(nouns * 30 + others, k=rng.randrange(1, 30)) for _ in range(150)]
    written = (
        "laufen/VVFIN/0/root "
        + " ".join(f"{w}/NN/1/oa" if w in nouns else f"{w}/ADV/1/mo" for w in s)
        for s in text
    )
    words = sample_text(*counted("".join(map(conllu, written)))[:2])
    text = [["laufen", *sentence] for sentence in text]
    totals = Counter(word for sentence in text for word in sentence)
    columns = sorted(totals, key=lambda word: (-totals[word], word))[:dimensions]
    width, expected = WINDOWS[dimensions], np.zeros((len(nouns), dimensions))
    for sentence in text:
        for i, noun in enumerate(sentence):
            for j, word in enumerate(sentence):
                if noun in nouns and word in columns and 0 < abs(i - j) <= width:
                    expected[nouns.index(noun), columns.index(word)] += width + 1 - abs(i - j)
    found = cooccurrences(words, words.nouns, pl.Series(nouns), dimensions)
    assert (found.toarray() == expected).all()


@pytest.mark.parametrize("lang", ["de", "en", "hr"])
def test_each_pack_has_hundreds_of_model_labelled_verbs_in_every_class(lang):
    sizes = Counter(load_seeds(load_pack(lang)).values())
    assert all(sizes[name, "model-labelled"] >= 50 for name in ASPECT_CLASSES)


def test_no_german_seed_is_reserved_for_testing():
    assert [v for v in load_seeds(GERMAN) if hashlib.sha256(v.encode()).digest()[0] < 77] == []
