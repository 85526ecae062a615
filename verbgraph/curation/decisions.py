"""Accepting, rejecting and adding relations. A decision takes effect at once and is kept."""

from pathlib import Path

import polars as pl

from verbgraph.curation import journal
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import AnyPath
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_lemma, as_typed
from verbgraph.kg.release import curation
from verbgraph.kg.release.about import require_name
from verbgraph.kg.release.tables import ENDS, Release, identity, in_stored_order
from verbgraph.kg.schema.verbs import CANDIDATE, DECISION, REJECT, RELATIONS, VERB
from verbgraph.kg.store.connection import connect
from verbgraph.kg.store.reads import read_release
from verbgraph.kg.store.resources import Published, find_resource
from verbgraph.loaders.pairs import as_decisions, read_decisions
from verbgraph.loaders.sheets import Sheet
from verbgraph.loaders.text import read_text
from verbgraph.lookup.lemmas import unknown_verb
from verbgraph.release import working_copy
from verbgraph.release.publish import writing
from verbgraph.release.reading import read_whole
from verbgraph.results import Decision, Resource


def curate(
    name: str,
    decision: str,
    verb1: str,
    relation: str,
    verb2: str,
    *,
    note: str | None = None,
    even_if_gone: bool = False,
    reporter: Reporter = SILENT,
) -> Resource:
    """Record one decision (accept, reject, add or undo) and publish the resource with it.

    Only a relation that the resource has can be accepted or rejected, unless `even_if_gone` says
    that it may have gone since the curator saw it.
    """
    typed = {
        "verb1": verb1,
        "relation": relation,
        "verb2": verb2,
        "decision": decision,
        "note": note,
    }
    cells = {key: [as_typed(text or "") or None] for key, text in typed.items()}
    sheet = Sheet(None, pl.DataFrame(cells, dict.fromkeys(cells, pl.String)).with_row_index("line"))
    for key in ("verb1", "relation", "verb2", "decision"):
        sheet.refuse(pl.col(key).is_null(), key, f"{key} is empty", "Give it a value.")
    return _apply(as_typed(name), as_decisions(sheet), even_if_gone, reporter)


def curate_from(
    name: str, sheet: AnyPath, *, encoding: str = "utf-8", reporter: Reporter = SILENT
) -> Resource:
    """Record every decision of a table with `verb1, relation, verb2, decision` and maybe `note`."""
    path = Path(sheet)
    decided = read_decisions(path, read_text(path, encoding))
    if decided.rows.is_empty():
        raise InputError(
            f"{path} has no decision.", "Fill its decision column: accept, reject or add."
        )
    reporter.note(f"{path}: {len(decided.rows):,} decision(s).")
    return _apply(as_typed(name), decided, True, reporter)


def decisions(name: str, *, reporter: Reporter = SILENT) -> list[Decision]:
    """Return a resource's decisions, even after it was dropped."""
    recorded = journal.read(name := require_name(as_typed(name)))

    def read(now: Published) -> pl.DataFrame:
        if len(recorded) and all(resource.name != name for resource in now):
            return recorded
        resource = find_resource(now, name)
        release = read_release(graph, resource.build, resource.about, [DECISION.name])
        return curation.add_agreeing(release.table(DECISION), recorded)

    with connect(reporter) as graph:
        rows = curation.in_force(read_whole(graph, read))
    return [
        Decision(*row)
        for row in rows.select("source", "relation", "target", "verdict", "note").rows()
    ]


def _apply(name: str, sheet: Sheet, even_if_gone: bool, reporter: Reporter) -> Resource:
    with writing(name, reporter) as writer:
        current, earlier = working_copy.read(writer.graph, writer.resource()), writer.decisions()
        sheet = _with_known_spellings(current, earlier, sheet)
        _check_decisions(sheet, current, earlier, even_if_gone, reporter)
        decided = curation.merge_decisions(earlier, sheet.rows)
        if len(clashes := curation.contradictions(decided)):
            raise InputError(
                f"The decision {clashes['explanation'][0]}. Nothing was recorded.",
                "Change one of them. `verbgraph curate undo` withdraws an earlier one.",
            )
        resource = writer.amend(current, decided)
        journal.write(name, current.about.lang, decided)
        return resource


def _with_known_spellings(current: Release, earlier: pl.DataFrame, sheet: Sheet) -> Sheet:
    """Take a lemma that is unknown as typed, but known in lower case, for the known one."""
    known = {*current.table(VERB)["lemma"], *earlier["source"], *earlier["target"]}
    typed = {*sheet.rows["source"], *sheet.rows["target"]} - known
    spelling = {lemma: as_lemma(lemma) for lemma in typed if as_lemma(lemma) in known}
    return Sheet(
        sheet.path, in_stored_order(sheet.rows.with_columns(pl.col(ENDS).replace(spelling)))
    )


def _check_decisions(
    sheet: Sheet, current: Release, earlier: pl.DataFrame, even_if_gone: bool, reporter: Reporter
) -> None:
    key, verdict = identity(DECISION), pl.col("verdict")
    keeps = ~verdict.is_in([REJECT, curation.UNDONE])
    looped = keeps & (pl.col("source") == pl.col("target"))
    sheet.refuse(looped, "source", "{} is on both sides", "Name two verbs.")
    sheet.refuse(
        (verdict != verdict.first().over(key)),
        "verdict",
        "{} differs from an earlier line's decision on the same relation",
        "Keep one of the two lines.",
    )
    # An earlier release, loaded again, may show a decision that the home has since withdrawn.
    standing = pl.concat([curation.in_force(earlier), current.table(DECISION)])
    rows = sheet.rows.join(standing, on=key, how="anti")
    Sheet(sheet.path, rows).refuse(
        verdict == curation.UNDONE,
        "relation",
        "that pair has no decision on {} to undo",
        "`verbgraph curate list` shows the decisions.",
    )
    refined = current.relations().select(source="verb1", target="verb2", relation="relation")
    found = [current.table(CANDIDATE).select(key), refined]
    absent = rows.filter(verdict != "add").join(pl.concat(found), on=key, how="anti").sort("line")
    lemmas = current.table(VERB).sort("frequency", descending=True, nulls_last=True)["lemma"]
    new = sorted({*rows["source"], *rows["target"]} - {*lemmas})
    if absent.height and not even_if_gone:
        if new:
            raise unknown_verb(new[0], [current.about.name], lemmas.to_list())
        source, relation, target = absent.select("source", "relation", "target").row(0)
        raise InputError(
            f"{current.about.name} has no '{source} {RELATIONS[relation].forward} {target}'.",
            f"`verbgraph why {source} {target}` shows what it has; `curate add` makes a relation.",
        )
    # A sheet may come from an earlier release, so its decisions are kept for when they apply.
    if absent.height and sheet.path:
        reporter.note(
            f"{sheet.path}:{absent['line'][0]}: this relation is not in the graph "
            f"({absent.height:,} such line(s)). Accepting adds it; a rejection is kept for later."
        )
    kept = rows.filter(keeps)
    if added := sorted({*kept["source"], *kept["target"]} - {*lemmas}):
        reporter.note(f"{len(added):,} new verb(s); check their spelling: {', '.join(added[:50])}")
