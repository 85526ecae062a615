"""`load`, `releases`, `diff`, `backup` and `restore`."""

from pathlib import Path
from typing import Annotated

import typer

import verbgraph
from verbgraph.cli.lookup import suggest
from verbgraph.cli.options import Citation, Encoding, Format, Label, Licence, RowFormat, key_values
from verbgraph.cli.output import print_frame, print_records, say, show, show_published
from verbgraph.cli.progress import CONSOLE
from verbgraph.results import CHANGES, StoredRelease

app = typer.Typer()

Side = Annotated[
    str, typer.Argument(help="A resource, NAME@ID, a release folder or an RDF export.")
]


@app.command()
def load(
    paths: Annotated[
        list[str],
        typer.Argument(
            help="A release (folder, zip or tar), NAME@ID, our RDF, VerbOcean text, a TSV or CSV "
            "of pairs, or files and folders of TimeML or event JSONL."
        ),
    ],
    name: Annotated[
        str | None,
        typer.Option(help="The resource to make or replace.", show_default="from the file"),
    ] = None,
    lang: Annotated[str | None, typer.Option(help="The language of the verbs.")] = None,
    encoding: Encoding = "utf-8",
    label: Label = None,
    licence: Licence = None,
    citation: Citation = None,
) -> None:
    """Restore a release, or load relations or annotated documents."""
    loaded = verbgraph.load(
        paths,
        name=name,
        lang=lang,
        encoding=encoding,
        labels=key_values(label or []),
        licence=licence,
        citation=citation,
        reporter=CONSOLE,
    )
    for resource in loaded:
        show_published(resource)
    overview = "relation-counts" if loaded[0].relations else "documents"
    suggest("query", overview, f"resource={loaded[0].name}")


@app.command()
def releases(
    name: Annotated[str | None, typer.Argument(help="List this resource's alone.")] = None,
    format: Format = RowFormat.TABLE,
) -> None:
    """List the stored releases. `load NAME@ID` goes back to one."""
    print_records(StoredRelease, verbgraph.releases(name), format)


@app.command()
def diff(old: Side, new: Side, format: Format = RowFormat.TABLE) -> None:
    """List the relations that were added, removed, rescored or decided between two releases."""
    changes = verbgraph.diff(old, new, reporter=CONSOLE)
    print_frame(changes, format)
    counts = (f"{len(changes.filter(change=c)):,} {c}" for c in CHANGES)
    say(f"{', '.join(counts)}.")


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The zip file to write.")],
    force: Annotated[bool, typer.Option("--force", help="Replace that file.")] = False,
) -> None:
    """Save every resource's current state, curation and releases, and your models, in one file."""
    saved = verbgraph.backup(file, force=force, reporter=CONSOLE)
    listed = ", ".join(f"{resource.name}@{resource.release}" for resource in saved)
    show(f"Wrote {file}: {listed or 'no resource is published'}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `backup` wrote.")],
    force: Annotated[
        bool, typer.Option("--force", help="Also where this home has later decisions.")
    ] = False,
) -> None:
    """Bring back what `backup` saved, and publish each resource as it was then."""
    for resource in verbgraph.restore(file, force=force, reporter=CONSOLE):
        show_published(resource)
    say(f"Restored {file}.")
