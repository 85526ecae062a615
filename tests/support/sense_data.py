"""A made-up Croatian corpus whose verbs have known senses."""

import random

from tests.support.usage_data import conllu

SENSE_QUERIES = ("senses", "similar-by-sense", "headwords")
# For each topic: its nouns, the verbs that take only those, and the adverbs that go with them.
TOPICS = {
    "law": ("zakon odluka uredba pravilnik", "usvojiti ukinuti predložiti", "hitno jednoglasno"),
    "drink": ("kava voda vino čaj", "piti natočiti proliti", "vruće žedno"),
    "news": ("vijest pismo poruka glasina", "poslati čitati primiti", "tajno poštom"),
}
NOUNS = {topic: set(words[0].split()) for topic, words in TOPICS.items()}


def sense_corpus(law=120, drink=70, news=40, seed=0):
    """`donijeti` has a sense for each topic, of the given sizes.

    `vratiti se` is a real reflexive, `usvojiti` has a reflexive passive, `spavati` an impersonal
    one, and `doći do` is a prepositional verb.
    """
    rng, sentences = random.Random(seed), []

    def add(count, verb, *dependents):
        for _ in range(count):
            words = [f"{verb.capitalize()},{verb},VERB,0,root"]
            for choices, rest in dependents:
                word = rng.choice(choices.split())
                words.append(f"{word},{word},{rest}")
            words.append(f"n{len(sentences)},n,X,1,dep .,.,PUNCT,1,punct")
            sentences.append(conllu(" ".join(words)))

    se, person = ("se", "PRON,1,expl:pv,Reflex=Yes"), ("otac putnik žena", "NOUN,1,nsubj,Case=Nom")
    for (nouns, verbs, adverbs), count in zip(TOPICS.values(), (law, drink, news), strict=True):
        arguments = (nouns, "NOUN,1,obj,Case=Acc"), (adverbs, "ADV,1,advmod")
        add(count, "donijeti", *arguments)
        for verb in verbs.split():
            add(40, verb, *arguments)
    add(30, "usvojiti", se, (TOPICS["law"][0], "NOUN,1,nsubj,Case=Nom"))
    add(40, "vratiti", ("dug", "NOUN,1,obj,Case=Acc"))
    add(50, "vratiti", ("u", "ADP,3,case"), ("grad selo", "NOUN,1,obl,Case=Acc"), se, person)
    add(40, "spavati", person)
    add(12, "spavati", se)
    add(30, "doći", person)
    add(20, "doći", ("do", "ADP,3,case"), ("sukob promjena", "NOUN,1,obl,Case=Gen"))
    add(5, "kihnuti", person)
    return "".join(sentences)
