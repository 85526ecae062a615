"""Made-up corpora for the table of uses, and a slow, obvious count of UD's collocations."""

import random
from collections import Counter

USAGE_QUERIES = ("collocations", "collocates", "verbs-with")
_NOUNS = ("NOUN", "PROPN", "PRON")
_CASES = {"N": "Nom", "G": "Gen", "D": "Dat", "A": "Acc", "L": "Loc", "I": "Ins"}


def conllu(words, comments=""):
    """Write words such as `kuću,kuća,NOUN,2,obl,Case=Acc`, perhaps with a fine tag."""
    rows = [[*word.split(","), "_", "_"][:7] for word in words.split()]
    text = " ".join(row[0] for row in rows).replace(" .", ".")
    lines = (
        f"{n}\t{form}\t{lemma}\t{pos}\t{tag}\t{features}\t{head}\t{label}\t_\t_\n"
        for n, (form, lemma, pos, head, label, features, tag) in enumerate(rows, 1)
    )
    return f"{comments}# text = {text}\n{''.join(lines)}\n"


def clause(verb, subject=None, thing=None, place=None, adverb=None, filler=""):
    """Write a Croatian sentence. `place` is a preposition, a noun and a case's first letter."""
    words = [f"{verb.capitalize()},{verb},VERB,0,root"]
    if subject:
        pos = "PROPN" if subject.istitle() else "NOUN"
        words.append(f"{subject},{subject},{pos},1,nsubj,Case=Nom")
    if thing:
        words.append(f"{thing},{thing},{'PRON' if thing == 'on' else 'NOUN'},1,obj,Case=Acc")
    if place:
        preposition, noun, case = place.split()
        words.append(f"{preposition},{preposition},ADP,{len(words) + 2},case")
        words.append(f"{noun},{noun},NOUN,1,obl,Case={_CASES[case]}")
    if adverb:
        words.append(f"{adverb},{adverb},ADV,1,advmod")
    words += [f"{word},{word},X,1,dep" for word in filler.split()]
    return conllu(" ".join([*words, ".,.,PUNCT,1,punct"]))


def random_corpus(seed, sentences):
    rng = random.Random(seed)
    nouns = ["kuća", "novac", "knjiga", "dug", "grad", "pas"]

    def maybe(choices):
        return rng.choice(choices) if rng.random() < 0.6 else None

    return "".join(
        clause(
            rng.choice(["vratiti", "vratiti", "uzeti", "staviti"]),
            maybe([*nouns, "Ana"]),
            maybe([*nouns, "on"]),
            maybe([f"{p} {n} {c}" for p in ("u", "na") for n in nouns for c in "AL"]),
            maybe(["brzo", "rado"]),
            " ".join(rng.choices("abcdef", k=rng.randrange(5))),
        )
        for _ in range(sentences)
    )


def obvious_counts(text):
    """Count the verbs that have each (verb, slot, marker, case, word), in the nominal slots."""
    counts = Counter()
    for block in text.split("\n\n"):
        rows = (line.split("\t") for line in block.splitlines())
        words = [row for row in rows if row[0].isdigit()]
        for verb in (word for word in words if word[3] == "VERB" or _is_passive(word, words)):
            found = []
            for word in (word for word in words if word[6] == verb[0]):
                found += [_filled(each, word, words) for each in _conjuncts(word, words)]
            counts.update({(verb[2].lower(), *filled) for filled in found if filled})
    return counts


def _is_passive(word, words):
    before_noun = int(word[6]) > int(word[0]) and words[int(word[6]) - 1][3] in ("NOUN", "PROPN")
    return word[3] == "ADJ" and "Voice=Pass" in word[5] and not before_noun


def _conjuncts(word, words):
    yield word
    for child in words if word[3] in _NOUNS else ():
        is_clause = any(w[6] == child[0] and w[7] in ("cop", "aux", "nsubj") for w in words)
        if (child[6], child[7]) == (word[0], "conj") and child[3] in _NOUNS and not is_clause:
            yield from _conjuncts(child, words)


def _filled(word, first, words):
    children = [child for child in words if child[6] == word[0]]
    case = dict(pair.partition("=")[::2] for pair in word[5].split("|")).get("Case", "")
    lemma, label = word[2].lower(), first[7]
    prepositions = [child[2].lower() for child in children if child[7] == "case"]
    prepositions = prepositions or [w[2].lower() for w in words if w[6:8] == [first[0], "case"]]
    is_predicate = any(child[7] in ("cop", "aux", "nsubj") for child in children)
    if word[3] == "ADP" and (noun := next((c for c in children if c[3] == "NOUN"), None)):
        return "prepositional", lemma, case, noun[2].lower()  # annotated the other way round
    if label == "nsubj" and _is_passive(words[int(first[6]) - 1], words):
        label = "obj"
    if label == "nsubj":
        return "subject", "", "", lemma
    if prepositions and label in ("obl", "nmod", "obj", "iobj", "advmod") and not is_predicate:
        marker = " ".join(prepositions[:1] + prepositions[1:][-1:])
        return "prepositional", marker, case, lemma
    if label == "obj" and case in ("Dat", "Ins"):
        return "indirect", "", case, lemma
    if label in ("obj", "nsubj:pass"):
        return "object", "", "" if case in ("Nom", "Acc") else case, lemma
    if label == "iobj" or (label in ("obl", "nmod") and case in ("Dat", "Ins", "Loc")):
        return "indirect", "", case, lemma
    return None
