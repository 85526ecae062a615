"""Slow, obvious versions of the paper's steps. They share no code with the product."""

import itertools
import math
import re
from collections import Counter


def dirt(counts, most=50):
    """From {(verb, slot, noun): count} to {(verb1, verb2): similarity}."""
    totals = Counter()
    words = {}
    for (verb, slot, noun), count in counts.items():
        totals.update({(verb, slot, "*"): count, ("*", slot, noun): count, ("*", slot, "*"): count})
        words.setdefault((verb, slot), set()).add(noun)

    def mi(p, s, w):
        ratio = counts[p, s, w] * totals["*", s, "*"] / (totals[p, s, "*"] * totals["*", s, w])
        return max(0, math.log(ratio))

    def fill(p, s):
        return words.get((p, s), set())

    def ssim(p, q, s):
        whole = sum(mi(p, s, w) for w in fill(p, s)) + sum(mi(q, s, w) for w in fill(q, s))
        shared = sum(mi(p, s, w) + mi(q, s, w) for w in fill(p, s) & fill(q, s))
        return shared / whole if whole else 0

    slots = ("subject", "object")
    verbs = {verb for verb, _ in words}
    found = {}
    for p in verbs:
        ranked = []
        for q in verbs - {p}:
            shared = sum(len(fill(p, s) & fill(q, s)) for s in slots)
            if shared * 100 >= sum(len(fill(p, s)) for s in slots):
                ranked.append((-round(math.sqrt(math.prod(ssim(p, q, s) for s in slots)), 10), q))
        found |= {(p, q): -score for score, q in sorted(ranked)[:most] if score}
    return found


def pattern_hits(sentences, patterns, max_gap):
    """Try each pattern, as a regular expression, on each pair of verbs in each sentence."""
    found = Counter()
    for words in map(str.split, sentences):
        verbs = [place for place, word in enumerate(words) if "/" in word]
        seen = set()
        for x, y in itertools.permutations(verbs, 2):
            marked = [word.split("/")[0].split(":")[0].lower() for word in words]
            marked[x], marked[y] = "X", "Y"
            first, second = words[x].split("/")[1], words[y].split("/")[1]
            for pattern in patterns:
                if first != second and re.search(_regex(pattern, max_gap), f" {' '.join(marked)} "):
                    seen.add((first, pattern, second))
        found.update(seen)
    return dict(found)


def _regex(pattern, max_gap):
    special = {"*": rf"(\S+ ){{0,{max_gap}}}", "tj.": r"(, )?tj ?\. "}
    guard = "(?<! ne)" if pattern in ("X i Y", "X te Y") else ""
    return guard + " " + "".join(special.get(part, part + " ") for part in pattern.split())


def refined(candidates):
    """From {(verb1, relation, verb2): score} to {(verb1, relation, verb2): (score, rule)}."""
    edges = {}
    for a, b in {tuple(sorted((one, two))) for one, _, two in candidates}:
        similar, opposite = (candidates.get((a, r, b)) for r in ("similarity", "antonymy"))
        weaker = {
            k: candidates[k] for k in [(a, "intensity", b), (b, "intensity", a)] if k in candidates
        }
        if opposite is not None and (similar is None or opposite > similar):
            edges[a, "antonymy", b] = (opposite, 1)
        elif similar is not None:
            edges[a, "similarity", b] = (similar, 1)
            edges |= {key: (score, 2) for key, score in weaker.items()}
        elif weaker:
            edges[a, "similarity", b] = (max(weaker.values()), 3)
            edges |= {key: (score, 3) for key, score in weaker.items()}
    return edges | {k: (score, 4) for k, score in candidates.items() if k[1] == "happens-before"}


def _demands(decisions):
    """Return the relations that decisions require, and those that they forbid."""
    wanted = {key for key, verdict in decisions.items() if verdict != "reject"}
    wanted |= {(min(a, b), "similarity", max(a, b)) for a, r, b in wanted if r == "intensity"}
    rival = {"similarity": "antonymy", "antonymy": "similarity"}
    banned = {key for key, verdict in decisions.items() if verdict == "reject"}
    banned |= {(a, rival[r], b) for a, r, b in wanted if r in rival}
    for a, _, b in [key for key in banned if key[1] == "similarity"]:
        banned |= {(a, "intensity", b), (b, "intensity", a)}
    banned |= {(b, r, a) for a, r, b in wanted if r == "intensity"}
    return wanted, banned


def satisfiable(decisions):
    wanted, banned = _demands(decisions)
    return not wanted & banned


def curated(candidates, decisions):
    wanted, banned = _demands(decisions)
    return set(refined({key: n for key, n in candidates.items() if key not in banned})) | wanted
