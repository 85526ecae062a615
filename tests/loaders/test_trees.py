"""Each label scheme gives the same roles."""

import random

import pytest
from verbgraph.kg.lang import load_pack

from tests.support.corpora import parse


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
    ],
)
def test_roles(lang, words, expected):
    found = tree(lang, words)
    assert {form: found[form] for form in expected} == expected


@pytest.mark.parametrize("seed", range(10))
def test_any_tree_stays_a_tree(seed):
    rng = random.Random(seed)
    tags = ["VAFIN", "VAINF", "VVPP", "APPR", "NN", "PTKVZ"]
    labels = ["oc", "oc", "sb", "nk", "mo", "svp", "case", "cj"]
    text = ""
    for _ in range(300):
        order = rng.sample(range(1, 9), 8)
        heads = {word: rng.choice(order[max(0, n - 2) : n] or [0]) for n, word in enumerate(order)}
        for word in range(1, 9):
            tag, label = rng.choice(tags), rng.choice(labels)
            text += f"{word}\tw\twerden\t_\t{tag}\t_\t{heads[word]}\t{label}\t_\t_\n"
        text += "\n"
    tokens = parse(text, load_pack("de")).table.tokens
    assert not {"chained", "passive-subject"} & set(tokens["role"])
    heads = tokens["head"].to_list()
    for row in range(len(heads)):
        path = [row]
        while heads[path[-1]] is not None:
            assert heads[path[-1]] not in path
            path.append(heads[path[-1]])
        assert {step // 8 for step in path} == {row // 8}
