"""A curator's decisions on senses, and finding those senses again in a later build.

The senses of a build always stay in a release. A decision only marks them, and a merge adds one
more, so any decision can be taken back without the corpus.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from verbgraph.kg.release.tables import ENDS, Release, columns, conformed, identity
from verbgraph.kg.schema.senses import (
    FROM_SENSES,
    HAS_SENSE,
    HIDDEN,
    KINDS,
    MEMBERS_JOINED_BY,
    MERGED,
    NEIGHBOURS,
    REJECTED_NEIGHBOUR,
    SENSE,
    members_of,
    sense_name,
)
from verbgraph.kg.schema.verbs import DECISION, REJECT
from verbgraph.kg.senses.decisions import SenseDecided, SenseTraits

Row = dict[str, Any]
Tables = dict[str, pl.DataFrame]
_IS_BUILT = ~pl.col("number").str.contains(MEMBERS_JOINED_BY, literal=True)
_MOST, _MUCH = 0.5, 0.3
_BOTH_WAYS = ENDS, ENDS[::-1]


def built_senses(release: Release, verbs: Collection[str]) -> dict[str, list[Row]]:
    """Return the senses that the build gave these verbs, commonest first and without marks."""
    rows = release.tables[SENSE.name].filter(pl.col("verb").is_in(list(verbs)), _IS_BUILT)
    found = defaultdict(list)
    for row in rows.sort(pl.col("number").str.len_chars(), "number").collect().to_dicts():
        found[row["verb"]].append(row | {"title": None, "withdrawn": None})
    return found


def traits_of(number: str, senses: Sequence[Row]) -> tuple[SenseTraits, ...]:
    """Describe a sense, or each member of a merged one, so that a later build can find it."""
    headwords = Counter(sense["headword"] for sense in senses)
    by_number = {sense["number"]: sense for sense in senses}
    return tuple(
        SenseTraits(
            s["number"], s["headword"], headwords[s["headword"]] == 1, json.loads(s["cues"])
        )
        for s in (by_number[member] for member in members_of(number) if member in by_number)
    )


def counterparts(old: SenseTraits, senses: Sequence[Row]) -> list[str]:
    """Return the numbers of the senses that an earlier one has become, the closest first.

    Those are the senses whose uses mostly have its cues, so a decision follows a sense that is
    split. It does not follow one that is now a small part of another, about which it says nothing.
    """
    found = []
    for new in (traits_of(s["number"], senses)[0] for s in senses if s["headword"] == old.headword):
        if old.is_sole and new.is_sole:
            return [new.number]
        inside, covered = _overlap(new.cues, old.cues), _overlap(old.cues, new.cues)
        if inside > _MOST or (covered >= _MOST and inside >= _MUCH):
            found.append((-covered, new.number))
    return [number for _, number in sorted(found)]


def _overlap(cues: Mapping[str, int], other: Mapping[str, int]) -> float:
    return sum(count for cue, count in cues.items() if cue in other) / max(sum(cues.values()), 1)


@dataclass(eq=False)
class _Group:
    numbers: list[str]  # the first gives the headword
    title: str | None = None
    hidden: bool = False


def targets(decision: SenseDecided, senses: Sequence[Row]) -> list[str]:
    """Return the numbers that a decision applies to among a verb's senses, if it still does."""
    found = [counterparts(traits, senses) for traits in decision.senses]
    if decision.action == "merge" and sum(map(bool, found)) < 2:
        return []
    numbers = list(dict.fromkeys(number for numbers in found for number in numbers))
    return numbers[:1] if decision.action == "rename" else numbers


def _grouped(decisions: Iterable[SenseDecided], senses: Sequence[Row]) -> list[_Group]:
    groups = {sense["number"]: _Group([sense["number"]]) for sense in senses}
    for decision in decisions:
        touched = list(dict.fromkeys(groups[number] for number in targets(decision, senses)))
        if touched and decision.action == "merge":
            title = next((group.title for group in touched if group.title), None)
            numbers = [number for group in touched for number in group.numbers]
            touched = [_Group(numbers, title, all(group.hidden for group in touched))]
            groups |= dict.fromkeys(numbers, touched[0])
        for group in touched:
            group.title = decision.title or group.title
            group.hidden |= decision.action == "hide"
    return list(dict.fromkeys(groups.values()))


def decided_tables(
    release: Release, verbs: Collection[str], decisions: Sequence[SenseDecided]
) -> Tables:
    """Return the rows that these verbs' senses have with these decisions and no others."""
    rows, owners = [], []
    for verb, senses in built_senses(release, verbs).items():
        by_number = {sense["number"]: sense for sense in senses}
        for group in _grouped((each for each in decisions if each.verb == verb), senses):
            members = [by_number[number] for number in group.numbers]
            shown = members[0] if len(members) == 1 else _merged(members)
            rows.append(
                shown | {"title": group.title, "withdrawn": HIDDEN if group.hidden else None}
            )
            owners += [(member["name"], member["name"]) for member in members]
            if len(members) > 1:
                rows += [member | {"withdrawn": MERGED} for member in members]
                owners += [(member["name"], shown["name"]) for member in members]
    table = pl.DataFrame(rows, columns(SENSE))
    shown_senses = table.filter(pl.col("withdrawn").is_null()).select(source="verb", target="name")
    tables = {
        SENSE.name: conformed(SENSE, table),
        HAS_SENSE.name: conformed(HAS_SENSE, shown_senses),
    }
    heirs = pl.DataFrame(owners, dict.fromkeys(("source", "owner"), pl.String), orient="row")
    for kind in FROM_SENSES:
        edges = release.table(kind).join(heirs, "source").sort("score", "source")
        edges = edges.with_columns(source="owner").unique(identity(kind), keep="last")
        tables[kind.name] = conformed(kind, edges)
    return tables


def _merged(members: list[Row]) -> Row:
    by_size = sorted(members, key=lambda sense: (len(sense["number"]), sense["number"]))
    number = MEMBERS_JOINED_BY.join(sense["number"] for sense in by_size)
    merged = by_size[0] | {
        "name": sense_name(members[0]["verb"], number),
        "number": number,
        "headword": members[0]["headword"],
        "share": round(sum(sense["share"] for sense in members), 4),
        "count": sum(sense["count"] for sense in members),
        "cues": "{}",
    }
    for part in SENSE.parts:
        # The members take turns, so that the head of each list shows all of them.
        items = [
            (place, item)
            for sense in by_size
            for place, item in enumerate(zip(*(sense[n] or () for n in part.lists), strict=True))
        ]
        items.sort(key=lambda entry: entry[0])
        distinct = {item[:3]: item for _, item in reversed(items)}
        kept = [item for _, item in items if distinct[item[:3]] is item]
        merged |= {name: [item[n] for item in kept] or None for n, name in enumerate(part.lists)}
    counts: Counter[tuple[str, ...]] = Counter()
    for sense in members:
        counts.update(dict(zip(_words_of(sense), sense["word_counts"] or (), strict=True)))
    return merged | {"word_counts": [counts[word] for word in _words_of(merged)] or None}


def _words_of(sense: Row) -> list[tuple[str, ...]]:
    lists = (sense[name] or () for name in ("words", "word_slots", "word_markers"))
    return list(zip(*lists, strict=True))


def tables_of(release: Release, verbs: Collection[str]) -> Tables:
    """Return the rows that these verbs' senses have now."""
    senses = release.tables[SENSE.name].filter(pl.col("verb").is_in(list(verbs))).collect()
    names, tables = senses["name"].implode(), {SENSE.name: senses}
    for kind in (HAS_SENSE, *FROM_SENSES):
        end = pl.col("target" if kind is HAS_SENSE else "source")
        tables[kind.name] = release.tables[kind.name].filter(end.is_in(names)).collect()
    return tables


def replaced(release: Release, old: Tables, new: Tables) -> Release:
    """Put the rows `new` in the place of the rows `old`."""
    tables = {}
    for kind in KINDS:
        others = release.table(kind).join(old[kind.name], identity(kind), "anti")
        tables[kind.name] = pl.concat([others, new[kind.name]])
    return release.with_tables(tables)


def with_rejections(release: Release) -> tuple[Release, set[str]]:
    """Set aside the senses' verbs whose relation the release's decisions reject, and no others.

    Also return the verbs whose senses this changes.
    """
    rejections = release.table(DECISION).filter(
        pl.col("relation").is_in(list(NEIGHBOURS)), verdict=REJECT
    )
    if rejections.is_empty() and release.table(REJECTED_NEIGHBOUR).is_empty():
        return release, set()
    rejected = pl.concat(rejections.select("relation", verb=a, target=b) for a, b in _BOTH_WAYS)
    edges = _neighbours(release).with_columns(
        now=pl.struct(rejected.columns).is_in(rejected.to_struct().implode())
    )
    if not (verbs := set(edges.filter(pl.col("was_rejected") != pl.col("now"))["verb"])):
        return release, verbs
    tables = {k.name: edges.filter(relation=name, now=False) for name, k in NEIGHBOURS.items()}
    return release.with_tables(tables | {REJECTED_NEIGHBOUR.name: edges.filter("now")}), verbs


def relations_of_senses(release: Release) -> pl.DataFrame:
    """Return `source, relation, target` for the verbs that senses relate, in both orders."""
    edges = _neighbours(release).with_columns(source="verb")
    return pl.concat(edges.select(source=a, relation="relation", target=b) for a, b in _BOTH_WAYS)


def _neighbours(release: Release) -> pl.DataFrame:
    """Return all edges from senses, with their `verb`, `relation` and `was_rejected`."""
    tables = [
        release.table(kind).with_columns(relation=pl.lit(name), was_rejected=False)
        for name, kind in NEIGHBOURS.items()
    ]
    tables.append(release.table(REJECTED_NEIGHBOUR).with_columns(was_rejected=True))
    owners = release.tables[SENSE.name].select("verb", source="name").collect()
    return pl.concat(tables, how="diagonal").join(owners, "source")


def shown_decisions(release: Release) -> list[SenseDecided]:
    """Return decisions that would give a release's senses the marks that they have."""
    is_marked = pl.col("title").is_not_null() | (pl.col("withdrawn") == HIDDEN) | ~_IS_BUILT
    marked = release.tables[SENSE.name].filter(is_marked).collect().to_dicts()
    built, found = built_senses(release, {row["verb"] for row in marked}), []
    for row in marked:
        verb, title, headword = row["verb"], row["title"], row["headword"]
        traits = traits_of(row["number"], built[verb])
        traits = tuple(sorted(traits, key=lambda each: each.headword != headword))
        if len(traits) > 1 or title:
            found.append(
                SenseDecided(verb, "merge" if len(traits) > 1 else "rename", traits, title)
            )
        if row["withdrawn"] == HIDDEN:
            found.append(SenseDecided(verb, "hide", traits))
    return found
