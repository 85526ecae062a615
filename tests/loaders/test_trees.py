"""Each label scheme gives the same roles."""

import random
from dataclasses import replace

import polars as pl
import pytest

from tests.support.corpora import SHARED, needs_shared, parse
from verbgraph.kg.lang import load_pack
from verbgraph.kg.lang.labels import Labels


def tree(lang, words):
    """Read words written as form/lemma/tag/head/label, and return {form: (role, head's lemma)}."""
    lines = (
        "{}\t{}\t{}\t_\t{}\t_\t{}\t{}\t_\t_\n".format(number, *word.split("/"))
        for number, word in enumerate(words.split(), 1)
    )
    tokens = parse("".join(lines), load_pack(lang)).table.tokens
    return {
        form: (role, None if head is None else tokens["lemma"][head])
        for form, role, head in tokens["form", "role", "head"].rows()
    }


@pytest.mark.parametrize(
    ("lang", "words", "expected"),
    [
        (
            "de",
            "Otto/Otto/NE/2/sb stellt/stellen/VVFIN/0/root Autos/Auto/NN/2/oa in/in/APPR/2/mo "
            "Köln/Köln/NE/4/nk her/her/PTKVZ/2/svp",
            {
                "Otto": ("subject", "herstellen"),
                "Autos": ("object", "herstellen"),
                "Köln": ("prepositional", "herstellen"),
                "in": ("preposition", "Köln"),
            },
        ),
        (
            "de",
            "Otto/Otto/NE/2/SB hat/haben/VAFIN/0/-- Brot/Brot/NN/4/OA gekauft/kaufen/VVPP/2/OC",
            {
                "Otto": ("subject", "kaufen"),
                "hat": ("auxiliary", "kaufen"),
                "gekauft": (None, None),
            },
        ),
        (
            "de",
            "Brot/Brot/NN/2/sb muss/müssen/VMFIN/0/root gekauft/kaufen/VVPP/4/oc "
            "werden/werden/VAINF/2/oc",
            {"Brot": ("object", "kaufen"), "muss": ("auxiliary", "kaufen")},
        ),
        (
            "de",
            "Otto/Otto/NE/2/sb wird/werden/VAFIN/0/root kaufen/kaufen/VVINF/2/oc",
            {"Otto": ("subject", "kaufen")},
        ),
        (
            "de",
            "Otto/Otto/NE/2/sb wird/werden/VAFIN/0/root gekauft/kaufen/VVPP/4/oc "
            "haben/haben/VAINF/2/oc",
            {"Otto": ("subject", "kaufen")},
        ),
        (
            "de",
            "Otto/Otto/NE/3/nsubj hat/haben/VAFIN/3/aux gebaut/bauen/VVPP/0/root "
            "in/in/APPR/5/case Köln/Köln/NE/3/obl auf/auf/PTKVZ/3/compound:prt",
            {"Otto": ("subject", "aufbauen"), "Köln": ("prepositional", "aufbauen")},
        ),
        (
            "en",
            "Plans/plan/NNS/3/nsubjpass were/be/VBD/3/auxpass given/give/VBN/0/ROOT UP/up/RP/3/prt "
            "in/in/IN/3/prep May/May/NNP/5/pobj",
            {"Plans": ("object", "give up"), "May": ("prepositional", "give up")},
        ),
        (
            "hr",
            "Kuća/kuća/Ncfsn/3/Sb je/biti/Var3s/3/Aux prodana/prodati/Appfsn/0/Pred u/u/Sl/3/Prep "
            "gradu/grad/Ncmsl/4/Obj",
            {"Kuća": ("object", "prodati"), "gradu": ("prepositional", "prodati")},
        ),
        (
            "hr",
            "Ana/Ana/Npfsn/2/Sb i/i/Cc/4/Co Ivo/Ivo/Npmsn/2/Sb beru/brati/Vmr3p/0/Pred "
            "svježi/svjež/Agpmsay/9/Atr luk/luk/Ncmsan/7/Obj ,/,/Z/9/Co grah/grah/Ncmsan/7/Obj "
            "i/i/Cc/4/Co kelj/kelj/Ncmsan/9/Obj",
            dict.fromkeys(("Ana", "Ivo"), ("subject", "brati"))
            | dict.fromkeys(("luk", "grah", "kelj"), ("object", "brati")),
        ),
        (
            "hr",
            "Ana/Ana/Npfsn/3/Sb pere/prati/Vmr3s/3/Pred i/i/Cc/0/Co suši/sušiti/Vmr3s/3/Pred "
            "u/u/Sl/4/Prep vrtu/vrt/Ncmsl/7/Obj ili/ili/Cc/5/Co kući/kuća/Ncfsl/7/Obj",
            {
                "Ana": ("subject", "prati"),
                "pere": (None, None),
                "suši": ("conjunct", "prati"),
                "i": (None, "sušiti"),
                "vrtu": ("prepositional", "sušiti"),
                "kući": ("conjunct", "vrt"),
            },
        ),
        (
            "de",
            "Otto/Otto/NE/2/nsubj dankt/danken/VVFIN/0/root Eva/Eva/NE/2/obl:arg "
            "für/für/APPR/5/case Brot/Brot/NN/2/obl:arg",
            {"Eva": ("indirect", "danken"), "Brot": ("prepositional", "danken")},
        ),
    ],
)
def test_roles(lang, words, expected):
    found = tree(lang, words)
    assert {form: found[form] for form in expected} == expected


@needs_shared
@pytest.mark.parametrize(
    ("name", "lang", "labels"),
    [
        ("formats/conll-x/setimes-hr.conll", "hr", ("Sb", "Obj")),
        ("formats/conll-x/sdewac-mst.conll", "de", ("SB", "OA", "DA")),
        ("corpora/treebanks/de_gsd-ud-dev.conllu", "de", ("nsubj", "obj", "obl:arg")),
        ("corpora/treebanks/hr_set-ud-dev.conllu", "hr", ("nsubj", "obj", "iobj")),
    ],
)
def test_the_arguments_of_a_real_treebank_stay_arguments(name, lang, labels):
    path = SHARED / name
    tokens = parse(path.read_bytes(), load_pack(lang), path.name, detailed=True).table.tokens
    nouns = tokens.with_columns(above=tokens["word_class"].gather(tokens["head"])).filter(
        pl.col("word_class").is_in(["noun", "name"])
    )
    kept = pl.col("role").is_in(["subject", "object", "indirect", "prepositional", "conjunct"])
    kept &= ~pl.col("above").is_in(["conjunction", "punctuation"])
    for label in labels:
        assert nouns.filter(label=label).select(kept.fill_null(False).mean()).item() > 0.97, label


@pytest.mark.parametrize("seed", range(8))
def test_any_tree_stays_a_tree(seed):
    rng = random.Random(seed)
    tags = ["VAFIN", "VAINF", "VVPP", "APPR", "NN", "PTKVZ"]
    labels = ["oc", "oc", "sb", "nk", "mo", "svp", "case", "cj", "co", "co"]
    pack = load_pack("de")
    pack = replace(pack, roles=Labels(pack.roles.meanings | {"co": "coordinator"}))
    text = ""
    for _ in range(300):
        order = rng.sample(range(1, 9), 8)
        heads = {word: rng.choice(order[max(0, n - 2) : n] or [0]) for n, word in enumerate(order)}
        for word in range(1, 9):
            tag, label = rng.choice(tags), rng.choice(labels)
            text += f"{word}\tw\twerden\t_\t{tag}\t_\t{heads[word]}\t{label}\t_\t_\n"
        text += "\n"
    tokens = parse(text, pack).table.tokens
    assert not {"chained", "passive-subject", "coordinator"} & set(tokens["role"])
    heads = tokens["head"].to_list()
    for row in range(len(heads)):
        path = [row]
        while heads[path[-1]] is not None:
            assert heads[path[-1]] not in path
            path.append(heads[path[-1]])
        assert {step // 8 for step in path} == {row // 8}
