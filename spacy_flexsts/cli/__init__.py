"""The `flexsts` command. Commands are thin, and import what they need only when they run."""

from importlib.metadata import version
from typing import Annotated

import typer

from . import deduplicating, evaluating, learning, scoring, searching
from .running import wrapped

app = typer.Typer(
    name="flexsts",
    help="Score how alike Portuguese or English texts are in meaning.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    scoring.compare,
    scoring.score,
    scoring.embed,
    searching.index,
    searching.search,
    deduplicating.dedupe,
    evaluating.evaluate,
    evaluating.threshold,
    learning.train,
    learning.adapt,
    learning.vectors,
    learning.neighbours,
):
    app.command()(wrapped(command))


def _show_version(is_asked: bool) -> None:
    """pip hides a failed compilation, so this is where a user learns of it."""
    if is_asked:
        from .. import memo

        build = "plain Python" if memo.__file__.endswith(".py") else "compiled"
        typer.echo(f"spacy-flexsts {version('spacy-flexsts')}, {build}")
        raise typer.Exit


_VERSION = typer.Option(
    "--version", callback=_show_version, help="Print the version, and whether it is compiled."
)


@app.callback()
def _options(show_version: Annotated[bool, _VERSION] = False) -> None:
    pass
