import hashlib
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from verbgraph.kg.aspect.counts import AspectCounter
from verbgraph.kg.aspect.samples import sample_text, sample_uses
from verbgraph.kg.aspect.settings import WINDOWS
from verbgraph.kg.aspect.vectors import cooccurrences
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.lang import load_pack
from verbgraph.kg.lang.aspect import load_cues, load_seeds
from verbgraph.kg.schema.aspect import ASPECT_CLASSES
from verbgraph.kg.words.lexicon import WordCounter, make_lexicon
from verbgraph.loaders.corpus.files import find_files

import verbgraph
from tests.support.aspect_data import RARE, VERBS, conllu, sentences
from tests.support.corpora import parse, write
from verbgraph.corpus.count import count_corpus
from verbgraph.corpus.job import Job

GERMAN = load_pack("de")
HE_RUNS = "er/PPER/2/sb laufen/VVFIN/0/root"


def seen(words, verb, lang="de"):
    pack = load_pack(lang)
    table = parse(conllu(words), pack, detailed=True).table
    (items,) = AspectCounter(load_cues(pack)).count(table)["uses"].filter(verb=verb)["seen"]
    return set() if items is None else set(items)


def counted(path, **options):
    job = Job(GERMAN, {"words": WordCounter(), "aspect": AspectCounter(load_cues(GERMAN))})
    files = find_files([path], SILENT)
    counts = count_corpus(files, job, verbgraph.Settings(), SILENT, **options).counts
    return counts["aspect"], make_lexicon(counts["words"], GERMAN)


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


def test_samples_have_their_size_however_the_corpus_is_cut_and_ordered(tmp_path):
    text = sentences()
    samples = []
    for name, options in (("whole", {}), ("cut", {"shard_bytes": 100_000})):
        counts, lexicon = counted(write(tmp_path / f"{name}.conllu", "".join(text)), **options)
        uses = sample_uses(counts, lexicon, pl.Series(list(VERBS)), most=7)
        words = sample_text(counts, lexicon, most=7)
        around = cooccurrences(words, words.nouns, lexicon.nouns.words["lemma"], 200)
        samples.append((sorted(uses.rows()), around.toarray().tolist()))
        random.Random(0).shuffle(text)
    assert samples[0] == samples[1]
    for view in ("uses", "object"):
        sizes = uses.filter(view=view).group_by("verb").agg(pl.sum("count"))
        assert dict(sizes.rows()) == dict.fromkeys(VERBS, 7) | {RARE: 5}
    assert set(around.sum(axis=1)) == {2 * 7}


def test_a_verb_keeps_its_sample_when_one_sentence_repeats(tmp_path):
    verbs = list(VERBS)[:8]
    text = "".join(conllu(f"er/PPER/2/sb {verb}/VVFIN/0/root") * 1_000 for verb in verbs)
    counts, lexicon = counted(write(tmp_path / "a.conllu", text))
    uses = sample_uses(counts, lexicon, pl.Series(verbs), most=7)
    assert dict(uses.select("verb", "count").rows()) == dict.fromkeys(verbs, 7)


def test_a_noun_counts_under_its_listed_lemma(tmp_path):
    text = "".join(conllu(f"heben/VVFIN/0/root {noun}/NN/1/oa") * 9 for noun in ("Arm", "Arm|Arme"))
    counts, lexicon = counted(write(tmp_path / "a.conllu", text))
    # As if the lemmatiser had also made a verb of it, which was then merged with a real one.
    merged = pl.DataFrame({"spelling": ["heben", "Arm"], "lemma": "heben"})
    lexicon = replace(lexicon, verbs=replace(lexicon.verbs, spellings=merged))
    uses = sample_uses(counts, lexicon, pl.Series(["heben"]))
    assert uses.filter(view="object").rows() == [("heben", "object", "arm", 18)]
    words = sample_text(counts, lexicon)
    assert words.lemmas.gather(words.word[words.nouns]).to_list() == ["arm"] * 18


@pytest.mark.parametrize("dimensions", WINDOWS)
def test_cooccurrences_are_those_of_a_plain_loop(tmp_path, dimensions):
    rng = random.Random(dimensions)
    nouns, others = ["haus", "brot", "ziel"], [f"w{number}" for number in range(300)]
    text = [rng.choices(nouns * 30 + others, k=rng.randrange(1, 30)) for _ in range(150)]
    written = (
        "laufen/VVFIN/0/root "
        + " ".join(f"{w}/NN/1/oa" if w in nouns else f"{w}/ADV/1/mo" for w in s)
        for s in text
    )
    words = sample_text(*counted(write(tmp_path / "a.conllu", "".join(map(conllu, written)))))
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
