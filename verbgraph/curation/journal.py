"""The journal: the history of a resource's curation, which the home keeps apart from any release.

Changes are only ever appended. What stands now is worked out from all of them.

A writer saves the journal just before it commits, and leaves the file's checksum on the `Resource`
node. Each change records the checksum that the file had before it. So a reader can tell a graph
that matches the journal from one that is behind it, and from one that came from another journal.
"""

import codecs
import hashlib
import os
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

import msgspec

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import replacing_file, sha256
from verbgraph.kg.base.home import home, private_folder
from verbgraph.kg.base.text import as_typed
from verbgraph.kg.release.about import UNKNOWN_LANGUAGE
from verbgraph.kg.release.manifest import Versioned, format_of, require_format
from verbgraph.kg.schema import CURATION_FORMAT
from verbgraph.kg.schema.verbs import RELATIONS, UNDONE, VERDICTS
from verbgraph.kg.senses.decisions import SenseDecided
from verbgraph.kg.store.resources import PublishedResource

FOLDER = "curation"
CURATOR_VARIABLE = "VERBGRAPH_CURATOR"

Key = tuple[str, str, str]  # source, relation, target


class Decided(msgspec.Struct, frozen=True, tag="decided", tag_field="kind", omit_defaults=True):
    """A verdict on a relation. The verdict `undo` takes back the one before it."""

    source: str
    relation: Literal[tuple(RELATIONS)]  # type: ignore[valid-type]
    target: str
    verdict: Literal[(*VERDICTS, UNDONE)]  # type: ignore[valid-type]
    note: str | None = None

    @property
    def key(self) -> Key:
        return self.source, self.relation, self.target


class Merged(msgspec.Struct, frozen=True, tag="merged", tag_field="kind"):
    """A build took `lemma` for a misspelling of `real`, so its decisions follow it there."""

    lemma: str
    real: str


Entry = Decided | Merged | SenseDecided
E = TypeVar("E", bound=Entry)


class Change(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What one command, or one click, recorded."""

    time: str | None = None  # unknown for what format 1 held
    curator: str | None = None
    origin: str | None = None  # the table or the release that the entries came from
    request: str | None = None  # the sender's own id, by which a repeated request is known
    follows: str = ""  # the checksum of the file before this change
    entries: tuple[Entry, ...]


class Recorded(NamedTuple):
    decision: Decided
    change: Change


# The decision that stands on each relation, the latest last. None means that all were undone.
Standing = dict[Key, Recorded | None]


class _Format1(Versioned):
    lang: str
    decisions: list[Decided]


class _Format2(Versioned):
    lang: str
    changes: tuple[Change, ...]


@dataclass(frozen=True)
class Journal:
    name: str
    lang: str = UNKNOWN_LANGUAGE
    changes: tuple[Change, ...] = ()
    saved_checksum: str = ""  # empty if there is no file
    unsaved: bool = False

    def entries(self, kind: type[E]) -> Iterator[tuple[E, Change]]:
        """Yield the entries of one kind, oldest first."""
        return ((e, c) for c in self.changes for e in c.entries if isinstance(e, kind))

    @property
    def has_decisions(self) -> bool:
        """Tell whether anything was ever decided, even if it was undone."""
        return any(self.entries(Decided)) or any(self.entries(SenseDecided))

    def real_lemmas(self, verbs: Collection[str]) -> dict[str, str]:
        """Return what each merged lemma has become, in a resource that has `verbs`."""
        merges = {e.lemma: e.real for e, _ in self.entries(Merged) if e.lemma not in verbs}
        found = {}
        for lemma, real in merges.items():
            passed = {lemma}
            while real in merges and real not in passed:  # a later build merged that one in turn
                passed.add(real)
                real = merges[real]
            found[lemma] = real
        return found

    def standing(self, verbs: Collection[str] = ()) -> Standing:
        """Return what stands in a resource that has `verbs`. Other lemmas follow their merges."""
        stacks: dict[Key, list[tuple[int, Recorded]]] = defaultdict(list)
        for position, (decision, change) in enumerate(self.entries(Decided)):
            if decision.verdict == UNDONE:
                del stacks[decision.key][-1:]
            else:
                stacks[decision.key].append((position, Recorded(decision, change)))
        merges = self.real_lemmas(verbs)
        found: Standing = {_followed(key, merges): None for key in stacks}
        for _, recorded in sorted(stack[-1] for stack in stacks.values() if stack):
            del found[key := _followed(recorded.decision.key, merges)]
            found[key] = recorded
        return found

    def extended(
        self,
        entries: Sequence[Entry],
        lang: str,
        curator: str | None = None,
        origin: str | None = None,
        request: str | None = None,
    ) -> "Journal":
        if not entries:
            return self
        change = Change(
            time=f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
            curator=curator,
            origin=origin,
            request=request,
            follows=self.saved_checksum,
            entries=tuple(entries),
        )
        lang = self.lang if lang == UNKNOWN_LANGUAGE else lang
        return replace(self, lang=lang, changes=(*self.changes, change), unsaved=True)

    def require_language(self, lang: str) -> None:
        differs = len({lang, self.lang} - {UNKNOWN_LANGUAGE}) > 1
        if differs and (any(self.standing().values()) or any(self.entries(SenseDecided))):
            raise InputError(
                f"The name {self.name} has curation in language {self.lang}, not {lang}.",
                f"Choose another `name=`, or `verbgraph drop {self.name}` and move "
                f"{path_of(self.name)} away.",
            )

    def continues(self, checksum: str | None) -> bool:
        """Tell whether the file ever had this checksum, so that it holds all that it held then."""
        earlier = (change.follows for change in self.changes)
        return not checksum or checksum in (self.saved_checksum, *earlier)

    def inherits_from(self, resource: PublishedResource) -> bool:
        """Tell whether the decisions that only the published release has count as the home's.

        They do if the home has none under this name, and in a graph from the time of format 1.
        """
        return not self.has_decisions or resource.journal is None

    @property
    def checksum(self) -> str:
        """The checksum that the file has once it is saved."""
        return hashlib.sha256(self._text).hexdigest() if self.unsaved else self.saved_checksum

    def save(self) -> None:
        if not self.unsaved:
            return
        path = private_folder(FOLDER) / path_of(self.name).name
        if path.exists() and sha256(path) != self.saved_checksum:
            raise InputError(
                f"{path} has just changed, or belongs to a name that differs from {self.name} "
                "only in its capitals. Nothing was recorded.",
                "Try again, or export the release and load it under another `name=`.",
            )
        with replacing_file(path) as stream:
            stream.write(self._text)

    @cached_property
    def _text(self) -> bytes:
        """One change a line, so that the file reads and compares as a log does."""
        lines = b",\n".join(map(msgspec.json.encode, self.changes))
        head = CURATION_FORMAT, msgspec.json.encode(self.lang), lines
        return b'{"format": %d, "lang": %b, "changes": [\n%b\n]}\n' % head


def _followed(key: Key, merges: dict[str, str]) -> Key:
    source, relation, target = key
    if source not in merges and target not in merges:
        return key
    source, target = merges.get(source, source), merges.get(target, target)
    if RELATIONS[relation].symmetric and source > target:
        source, target = target, source
    return source, relation, target


def curator_name(given: str | None) -> str | None:
    return as_typed(given or os.environ.get(CURATOR_VARIABLE, "")) or None


def path_of(name: str) -> Path:
    return home() / FOLDER / f"{name}.json"


def names() -> list[str]:
    """List the names that have a journal, as the disk spells them."""
    return sorted(as_typed(path.stem) for path in (home() / FOLDER).glob("[!.]*.json"))


def read(name: str) -> Journal:
    # On a disk that ignores case, the file of `hr` would open for `HR` too.
    return read_file(path_of(name), name) if name in names() else Journal(name)


def read_file(path: Path, name: str) -> Journal:
    stored = path.read_bytes()
    text, checksum = stored.removeprefix(codecs.BOM_UTF8), hashlib.sha256(stored).hexdigest()
    try:
        require_format(path, "curation", version := format_of(text), CURATION_FORMAT)
        if version == 1:
            old = msgspec.json.decode(text, type=_Format1)
            return Journal(name, old.lang, (Change(entries=tuple(old.decisions)),), checksum)
        current = msgspec.json.decode(text, type=_Format2)
        return Journal(name, current.lang, current.changes, checksum)
    except ValueError as error:
        raise InputError(
            f"The curation in {path} cannot be read: {error}.",
            "Mend the file, or move it away: the decisions in the published graph then stand.",
        ) from error


def is_seen_by(resource: PublishedResource) -> bool:
    """Tell whether the resource was published with the journal as it is now. This is cheap."""
    path = path_of(resource.name)
    if not path.exists():
        return True
    status = path.stat()
    version = path, status.st_ino, status.st_size, status.st_mtime_ns
    return _is_seen(resource.name, resource.journal, version)


@lru_cache
def _is_seen(name: str, checksum: str | None, _file_version: object) -> bool:
    if checksum == sha256(path_of(name)) or name not in names():
        return True
    # Format 1 had no times, and the version that wrote it left no checksum in the graph.
    return checksum is None and not any(change.time for change in read(name).changes)
