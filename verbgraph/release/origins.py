"""What a resource was made from. A name that the user did not give replaces no other origin."""

from collections.abc import Collection

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.release.about import LOADED, About
from verbgraph.kg.store.connection import connect
from verbgraph.kg.store.resources import PublishedResource, published
from verbgraph.release import archive


def origin_of(resource: PublishedResource) -> str:
    """Say in a phrase what a resource has, and what it was made from."""
    files = [record["file"] for record in resource.about.inputs]
    made = "loaded" if resource.method == LOADED else "built"
    source = f" from {files[0]}" if files else ""
    more = f" and {len(files) - 1:,} more file(s)" if len(files) > 1 else ""
    if resource.documents and not resource.relations:
        return f"{resource.documents:,} documents, {made}{source}{more}"
    return f"{resource.relations:,} relations, {made}{source}{more}"


def check_default_name_of_load(new: About, reporter: Reporter) -> None:
    """Let a load replace a resource that shares a file with it, or go back to a stored release."""
    old = _published(new.name, reporter)
    if not old or (new.release and archive.is_stored(new.name, new.release)):
        return
    ours, theirs = _files_of(old.about), _files_of(new)
    if (old.method == LOADED) != (new.method == LOADED) or (ours and ours.isdisjoint(theirs)):
        raise _refusal(old)


def check_default_name_of_build(name: str, files: Collection[str], reporter: Reporter) -> None:
    """Let a build replace an earlier build, or a loaded release that shares a file with it."""
    # A first build should not wait for the server before it has read its corpus.
    old = _published(name, reporter) if name in archive.names() else None
    if old and (old.method == LOADED or (old.restored and _files_of(old.about).isdisjoint(files))):
        raise _refusal(old)


def _published(name: str, reporter: Reporter) -> PublishedResource | None:
    with connect(reporter) as graph:
        return next((resource for resource in published(graph) if resource.name == name), None)


def _files_of(about: About) -> set[object]:
    """A file is known by its name after an edit, and by its checksum after it was renamed."""
    return {key for record in about.inputs for key in (record["file"], record["sha256"])}


def _refusal(old: PublishedResource) -> InputError:
    return InputError(
        f"This would replace {old.name} ({origin_of(old)}), which has another origin. "
        "Nothing was changed.",
        f"Give it a `name=` of its own, or `name='{old.name}'` to replace that resource.",
    )
