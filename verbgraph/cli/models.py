"""The `train` and `eval` groups, to which each method adds its command."""

import typer

train = typer.Typer(help="Learn a model from labelled data.", no_args_is_help=True)
evaluate = typer.Typer(help="Score a method against labelled data.", no_args_is_help=True)
