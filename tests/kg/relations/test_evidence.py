import itertools
import random
import shutil
from collections import Counter

import pytest
from polars.testing import assert_frame_equal

import verbgraph
from tests.support.corpora import DEMO, DEMO_TEXT, PACK, parse, write
from tests.support.trees import tree
from verbgraph.corpus.count import count_corpus
from verbgraph.corpus.job import Job
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.lang import load_pack
from verbgraph.kg.relations import evidence, repeats
from verbgraph.kg.relations.evidence import (
    EvidenceCounter,
    all_patterns,
    gather_evidence,
    sentences_of,
)
from verbgraph.kg.words.lexicon import WordCounter, make_lexicon
from verbgraph.loaders.corpus.files import find_files

BOUGHT_AND_SOLD = (
    "kupio/kupiti:VERB:0:root je:AUX:1:aux stan:NOUN:1:obj i:CCONJ:5:cc "
    "prodao/prodati:VERB:1:conj ga:PRON:5:obj"
)


def count(text, pack=PACK):
    return EvidenceCounter.of(pack).count(parse(text, pack).table)


def hits(text, pack=PACK):
    patterns = all_patterns(pack)
    rows = count(text, pack)["hits"].select("verb1", "pattern", "verb2").iter_rows()
    return {(a, patterns[p].text, b) for a, p, b in rows if p >= len(pack.patterns)}


def gathered(*paths, **options):
    job = Job(PACK, {"words": WordCounter(), "relations": EvidenceCounter.of(PACK)})
    files = find_files(paths, SILENT)
    counts = count_corpus(files, job, verbgraph.Settings(), SILENT, **options).counts
    counted = counts["relations"], make_lexicon(counts["words"], PACK, 1, 1, True)
    found = gather_evidence(*counted)
    return found | {"sentences": sentences_of(found["hits"], *counted)}


@pytest.mark.parametrize(
    ("lang", "words", "expected"),
    [
        (
            "hr",
            BOUGHT_AND_SOLD,
            ["kupiti; X & i|te Y; prodati", "kupiti; X OBJ & i|te Y OBJ; prodati"],
        ),
        (
            "hr",
            "Nakon:ADP:4:mark što:SCONJ:1:fixed je:AUX:4:aux jeo/jesti:VERB:5:advcl "
            "ode/otići:VERB:0:root",
            ["jesti; Y > nakon|pošto|čim X; otići"],
        ),
        (
            "hr",
            "nije:AUX:2:aux kupio/kupiti:VERB:0:root nego:CCONJ:4:cc ukrao/ukrasti:VERB:2:conj",
            ["kupiti; NOT X & nego|već Y; ukrasti"],
        ),
        (
            "de",
            "er:PRON:2:sb hat/haben:AUX:0:ROOT es:PRON:4:oa gekauft/kaufen:VERB:2:oc "
            "und:CCONJ:4:cd dann:ADV:7:mo verkauft/verkaufen:VERB:5:cj",
            [
                "kaufen; X & und|sowie Y; verkaufen",
                "kaufen; X & dann|danach|anschließend|daraufhin|darauf Y; verkaufen",
            ],
        ),
        (
            "en",
            "buy:VERB:0:ROOT it:PRON:1:dobj or:CCONJ:1:cc sell:VERB:1:conj it:PRON:4:dobj",
            ["buy; X & or Y; sell", "buy; X OBJ & or Y OBJ; sell"],
        ),
        ("en", "win:VERB:0:ROOT by:ADP:1:prep cheat:VERB:2:pcomp", ["cheat; Y > by X; win"]),
    ],
)
def test_tree_patterns_see_past_word_order_in_each_scheme(lang, words, expected):
    assert hits(tree(words), load_pack(lang)) == {tuple(hit.split("; ")) for hit in expected}


def test_a_link_has_its_connective_negation_and_shared_arguments():
    (link,) = count(tree(BOUGHT_AND_SOLD))["links"].drop("passage").rows()
    assert link == ("kupiti", "prodati", "coordinated", "i", None, False, False, True, True)


def random_sentence(rng):
    """Return `(lemma, head, label, small words)` for each verb of a random tree."""
    size = rng.randint(0, 7)
    order = rng.sample(range(size), size)
    heads = {verb: rng.choice(order[:n]) if n else None for n, verb in enumerate(order)}
    small = [("i", "CCONJ", "cc"), ("kad", "SCONJ", "mark"), ("ne", "PART", "advmod")]
    return [
        (
            rng.choice(["dati", "ići", "piti", "reći"]),
            heads[verb],
            "root" if heads[verb] is None else rng.choice(["conj", "conj", "advcl", "ccomp"]),
            [word for word in small if rng.random() < 0.4],
        )
        for verb in range(size)
    ]


def as_conllu(verbs):
    places = list(itertools.accumulate(len(small) + 1 for *_, small in verbs))
    words = []
    for place, (lemma, head, label, small) in zip(places, verbs, strict=True):
        words += [f"{form}:{tag}:{place}:{role}" for form, tag, role in small]
        words.append(f"{lemma}:VERB:{0 if head is None else places[head]}:{label}")
    return tree(" ".join(words) or "da:PART:0:root")


def slow_link(verbs, a, b):
    def top(verb):
        return top(verbs[verb][1]) if verbs[verb][2] == "conj" else verb

    below = b if verbs[b][1] == a else a if verbs[a][1] == b else None
    if below is None and b - a > 3:
        return None
    if top(a) == top(b):
        return "coordinated"
    if below is None:
        return "sentence"
    return "complement" if verbs[below][2] == "ccomp" else "governs" if below == b else "depends"


@pytest.mark.parametrize("seed", range(3))
def test_links_and_tree_patterns_agree_with_a_slow_walk(seed):
    rng = random.Random(seed)
    sentences = [random_sentence(rng) for _ in range(300)]
    links, found = Counter(), Counter()
    for verbs, following in zip(sentences, [*sentences[1:], []], strict=True):
        words = [{word[0] for word in verb[3]} for verb in verbs + following]
        for a, b in itertools.combinations(range(len(words)), 2):
            one, other = ((verbs + following)[verb][0] for verb in (a, b))
            crosses = "next" if a < len(verbs) and b - a <= 3 else None
            if link := slow_link(verbs, a, b) if b < len(verbs) else crosses:
                links[one, other, link, "ne" in words[a], "ne" in words[b]] += 1
            if link == "coordinated" and "ne" not in words[a] and "i" in words[b]:
                found[one, "X & a|i NOT Y" if "ne" in words[b] else "X & i|te Y", other] += 1
            if link in ("governs", "depends") and "ne" not in words[a] | words[b]:
                x, y, below = (other, one, b) if link == "governs" else (one, other, a)
                found[x, "Y > kad|kada X", y] += "kad" in words[below]

    counted = count("".join(map(as_conllu, sentences)))
    columns = ("verb1", "verb2", "link", "negated1", "negated2")
    assert Counter(counted["links"].select(columns).iter_rows()) == links
    texts, patterns = {text for _, text, _ in found}, all_patterns(PACK)
    rows = counted["hits"].select("verb1", "pattern", "verb2").iter_rows()
    assert len(texts) == 3
    assert (
        Counter((a, patterns[p].text, b) for a, p, b in rows if patterns[p].text in texts) == +found
    )


def test_verbs_are_not_paired_across_documents():
    first, second = tree("dati:VERB:0:root"), tree("piti:VERB:0:root")
    assert count(first + second)["links"]["link"].to_list() == ["next"]
    assert count(f"{first}# newdoc\n{second}")["links"].is_empty()


def test_copies_in_other_shards_count_once(tmp_path, monkeypatch):
    monkeypatch.setattr(repeats, "_ROWS_AT_ONCE", 100)
    copies = [write(tmp_path / f"{name}.conllu", DEMO_TEXT) for name in "abc"]
    once, thrice = gathered(copies[0]), gathered(*copies, shard_bytes=len(DEMO_TEXT) * 3 // 2)
    assert once["hits"]["count"].max() > 1
    for name, table in once.items():
        assert_frame_equal(thrice[name], table, check_row_order=False)


def test_a_copy_in_the_same_shard_counts_once(tmp_path):
    other = BOUGHT_AND_SOLD.replace("stan", "auto")
    text = tree(BOUGHT_AND_SOLD) * 5 + tree(other)
    assert gathered(write(tmp_path / "a.conllu", text))["hits"]["count"].to_list() == [2, 2]


def test_a_cut_loses_only_the_links_across_it():
    whole, cut = gathered(DEMO), gathered(DEMO, shard_bytes=20_000)
    for tables in (whole, cut):
        links = tables["links"]
        tables["next"] = links.filter(link="next")["count"].sum()
        tables["links"] = links.filter(links["link"] != "next")
    cuts = DEMO.stat().st_size // 20_000
    assert 0 < whole.pop("next") - cut.pop("next") <= 6 * cuts
    for name, table in whole.items():
        assert_frame_equal(cut[name], table, check_row_order=False)


def test_a_large_corpus_gives_a_sample_of_links_and_all_hits(monkeypatch):
    whole = gathered(DEMO)
    monkeypatch.setattr(evidence, "LINKED_TOKENS", len(parse(DEMO_TEXT).table.tokens) // 2)
    half = gathered(DEMO)
    assert half["links"]["count"].sum() / whole["links"]["count"].sum() == pytest.approx(
        0.5, abs=0.1
    )
    assert_frame_equal(half["hits"], whole["hits"], check_row_order=False)


@pytest.mark.parametrize(
    "text", [tree("da:PART:0:root"), tree("dati:VERB:0:root"), "1\tbroken\n\n"]
)
def test_a_shard_without_pairs_gives_the_same_empty_tables(text):
    usual = count(DEMO_TEXT)
    for name, table in count(text).items():
        assert (table.schema, len(table)) == (usual[name].schema, 0)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('similarity = ["X i Y"]', "either side"),
        ('similarity = ["X & Y & i"]', "either side"),
        ('similarity = ["X > X"]', "either side"),
        ('likeness = ["X & Y"]', "no relation 'likeness'"),
    ],
)
def test_a_faulty_tree_pattern_is_named(tmp_path, line, cause):
    folder = shutil.copytree(PACK.folder, tmp_path / "hr")
    write(folder / "tree-patterns.toml", f"[patterns]\n{line}")
    with pytest.raises(verbgraph.InputError, match=f"tree-patterns.toml.*{cause}"):
        EvidenceCounter.of(load_pack(folder))


def test_a_pack_needs_no_tree_patterns(tmp_path):
    folder = shutil.copytree(PACK.folder, tmp_path / "hr")
    (folder / "tree-patterns.toml").unlink()
    counted = count(tree(BOUGHT_AND_SOLD), load_pack(folder))
    assert (len(counted["hits"]), len(counted["links"])) == (0, 1)
