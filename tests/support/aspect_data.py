"""A made-up German corpus whose verbs differ by class in their nouns and adverbs."""

import random
from string import ascii_lowercase

from verbgraph.kg.schema.aspect import ASPECT_CLASSES

ASPECT_QUERIES = {
    *("takes", "verbs-taking", "clusters", "cluster-nouns"),
    *("verbs-of-aspect", "aspect-contrasts", "aspect-pairs"),
    *("nouns", "noun-verbs", "noun-clusters"),
}
NOUNS = {
    adjective: [f"{stem}{letter}" for letter in "abcdef"]
    for adjective, stem in zip(
        ("hoch", "frisch", "klein", "laut", "alt"),
        ("haus", "brot", "ziel", "lied", "recht"),
        strict=True,
    )
}
ADVERBS = ("sorgfältig", "absichtlich", "fast", "stundenlang", "noch")


def _made_up_verbs():
    rng = random.Random(0)
    stems = ("".join(rng.choices(ascii_lowercase, k=7)) for _ in range(14 * len(ASPECT_CLASSES)))
    return {
        f"{stem}en": list(ASPECT_CLASSES)[n % len(ASPECT_CLASSES)] for n, stem in enumerate(stems)
    }


VERBS = _made_up_verbs()
GOLD = dict(list(VERBS.items())[:55])
RARE = list(VERBS)[-1]  # it has 5 sentences, and every other verb 24


def conllu(words):
    """Write `lemma/TAG/head/label[/features]` words as a sentence with TIGER's tags and labels."""
    lines = []
    for number, word in enumerate(words.split(), 1):
        lemma, tag, head, label, features = [*word.split("/"), "_"][:5]
        lines.append(f"{number}\t{lemma}\t{lemma}\t_\t{tag}\t{features}\t{head}\t{label}\t_\t_\n")
    return "".join(lines) + "\n"


def sentences(verbs=VERBS, seed=0):
    rng = random.Random(seed)
    found = []
    for verb, aspect in verbs.items():
        for _ in range(5 if verb == RARE else 24):
            kind = list(ASPECT_CLASSES).index(aspect)
            words = [f"{verb}/VVFIN/0/root", f"{ADVERBS[kind]}/ADJD/1/mo", "und/KON/1/cd"]
            for label, shift in (("sb", 1), ("oa", 0)):
                adjective = list(NOUNS)[(kind + shift) % len(NOUNS)]
                noun = rng.choice(NOUNS[adjective]).capitalize()
                words += [f"{adjective}/ADJA/{len(words) + 2}/nk", f"{noun}/NN/1/{label}"]
                words += ["der/ART/1/mo"] * 4
            found.append(conllu(" ".join(words)))
    return found


def table(labels, header="verb\tclass"):
    return "".join(f"{line}\n" for line in (header, *map("\t".join, labels.items())))
