"""Accepting, rejecting and adding relations. A decision takes effect at once and is kept."""

from pathlib import Path

import polars as pl

from verbgraph.curation.history import in_words
from verbgraph.curation.journal import Decided, Key, curator_name
from verbgraph.curation.vetting import (
    Seen,
    refuse_absent,
    refuse_contradictions,
    refuse_overturning,
    refuse_stale,
    with_known_spellings,
)
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import AnyPath
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_typed
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema.verbs import UNDONE
from verbgraph.loaders.pairs import as_decisions, read_decisions
from verbgraph.loaders.sheets import Sheet
from verbgraph.loaders.table_files import open_table
from verbgraph.release import applied
from verbgraph.release.writer import Writer, writing
from verbgraph.results import Resource


def curate(
    name: str,
    decision: str,
    verb1: str,
    relation: str,
    verb2: str,
    *,
    note: str | None = None,
    curator: str | None = None,
    seen: Seen | None = None,
    request: str | None = None,
    force: bool = False,
    even_if_gone: bool = False,
    reporter: Reporter = SILENT,
) -> Resource:
    """Record one decision (accept, reject, add or undo) and publish the resource with it.

    `seen` is the verdict and the note that the curator saw on the relation, `(None, None)` for an
    undecided one. If another decision stands, `StaleError` is raised. Without `seen`, adding a
    rejected relation needs `force`. A `request` id that was recorded before is not recorded again.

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
    sheet = as_decisions(sheet)
    with writing(as_typed(name), reporter) as writer:
        current = writer.current()
        if not (request and any(change.request == request for change in writer.journal.changes)):
            entries = _entries(writer, current, sheet, seen, force, even_if_gone)
            _record(writer, current, entries, curator=curator_name(curator), request=request)
        return writer.apply(current)


def curate_from(
    name: str,
    sheet: AnyPath,
    *,
    encoding: str = "utf-8",
    curator: str | None = None,
    force: bool = False,
    reporter: Reporter = SILENT,
) -> Resource:
    """Record every decision of a table with `verb1, relation, verb2, decision` and maybe `note`.

    A row that would overturn a standing decision stops the import, unless `force` is given.
    """
    path = Path(sheet)
    decided = read_decisions(open_table(path, encoding), reporter)
    if decided.rows.is_empty():
        raise InputError(
            f"{path} has no decision.", "Fill its decision column: accept, reject or add."
        )
    reporter.note(f"{path}: {len(decided.rows):,} decision(s).")
    with writing(as_typed(name), reporter) as writer:
        current = writer.current()
        entries = _entries(writer, current, decided, None, force, even_if_gone=True)
        _record(writer, current, entries, curator=curator_name(curator), origin=path.name)
        return writer.apply(current)


def _entries(
    writer: Writer,
    current: Release,
    sheet: Sheet,
    seen: Seen | None,
    force: bool,
    even_if_gone: bool,
) -> list[Decided]:
    """Check a sheet against what stands, and return the entries that it adds to the journal."""
    writer.require_own_journal()
    writer.inherit_decisions()
    standing = applied.standing_in(current, writer.journal)
    shown, foreign = applied.shown_in(current), applied.foreign_in(current, standing)
    before = foreign | applied.in_force(standing)
    sheet = with_known_spellings(sheet, current, before)
    asked = _one_for_each_relation(sheet)
    if seen:
        (key,) = asked
        refuse_stale(key, seen, before.get(key), shown.get(key), standing.get(key))
    elif not force:
        refuse_overturning(sheet, before)
    # An earlier release, loaded again, may show a decision that the home has since undone.
    refuse_absent(sheet, current, shown | before, even_if_gone, writer.reporter)

    # A loaded release's decision enters the history when it is replaced, so that undo restores it.
    overruled = [foreign[key] for key in asked if key in foreign]
    writer.record(overruled, origin=f"{writer.name}@{current.about.release}")
    entries = {key: _entry(decision, before.get(key)) for key, decision in asked.items()}
    return [entry for key, entry in entries.items() if not applied.is_same(entry, before.get(key))]


def _one_for_each_relation(sheet: Sheet) -> dict[Key, Decided]:
    """Several lines may give one decision, as when two curators' sheets are joined."""
    notes = pl.col("note").drop_nulls().unique(maintain_order=True).str.join("; ").replace("", None)
    relations = sheet.rows.group_by("source", "relation", "target", maintain_order=True)
    return {row[:3]: Decided(*row) for row in relations.agg(pl.first("verdict"), notes).rows()}


def _entry(asked: Decided, old: Decided | None) -> Decided:
    if old and asked.verdict == UNDONE:
        # The old decision may be recorded under a lemma that a build has merged since.
        return Decided(*old.key, UNDONE, asked.note)
    if old and asked.verdict == old.verdict and not asked.note:
        return Decided(*asked.key, old.verdict, old.note)
    return asked


def _record(
    writer: Writer, current: Release, entries: list[Decided], **details: str | None
) -> None:
    earlier = applied.standing_in(current, writer.journal)
    writer.record(entries, **details)
    standing = applied.standing_in(current, writer.journal)
    changed = [key for key, recorded in standing.items() if recorded != earlier.get(key)]
    refuse_contradictions(applied.foreign_in(current, standing), standing, changed)
    replaced = [(k, old, new) for k in changed if (old := earlier.get(k)) and (new := standing[k])]
    if replaced:
        key, old, new = replaced[0]
        more = f" {len(replaced) - 1:,} more were replaced." if len(replaced) > 1 else ""
        writer.reporter.note(
            f"Before: {in_words(key, *old)}. Now: {in_words(key, *new)}.{more} "
            f"`verbgraph curate history {writer.name}` keeps every decision."
        )
