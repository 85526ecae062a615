"""`demo`."""

from typing import Annotated

import typer

import verbgraph
from verbgraph.cli.build import show_summary
from verbgraph.cli.lookup import show_page
from verbgraph.cli.output import say, show
from verbgraph.cli.progress import CONSOLE

app = typer.Typer()

# For each language, the verb to show, and the commands to try next with what each is for.
_TOURS = {
    "hr": ("kupiti", {"why kupiti prodati": ""}),
    "en": (
        "beat",
        {
            "sketch beat": "the words that it goes with",
            "senses beat": "its senses, with examples",
            "why beat pour": "the evidence that beating comes before pouring",
            "query timeline document=museum-theft": "a news story's events in order",
            "serve": "all of this in a browser",
        },
    ),
}


@app.command()
def demo(
    lang: Annotated[str, typer.Option(help="en for English, or hr for Croatian.")] = "hr",
) -> None:
    """Build a small made-up corpus and show a verb."""
    summary = verbgraph.demo(lang, reporter=CONSOLE)
    show_summary(summary)
    show("The demo's texts are made up, so cite nothing from them.\n")
    lemma, commands = _TOURS[lang]
    (page,) = verbgraph.verb(lemma, name=summary.resource.name)
    show_page(page)
    width = max(map(len, commands))
    lines = (
        f"verbgraph {command:{width}}  # {purpose}" if purpose else f"verbgraph {command}"
        for command, purpose in commands.items()
    )
    say("\nNext: " + "\n      ".join(lines))
