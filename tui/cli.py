"""The `mbrl` command: its subcommands, and the one place that reports bad input."""

import gc
import sys
from contextlib import nullcontext
from difflib import get_close_matches
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from mbrl_core.errors import AgentError, InputError
from mbrl_core.text import printable
from tui.interrupt import INTERRUPTED, ending_on_interrupt

COMMANDS = (
    "watch",
    "tour",
    "solve",
    "compare",
    "reproduce",
    "report",
    "generate",
    "convert",
    "picture",
    "list",
)
APPS = ("watch", "tour")
"""The commands that take over the screen. They handle Ctrl+C themselves, to save edits first."""


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("mbrl-maze", version("mbrl-maze"))
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """A laboratory for exploration in model-based reinforcement learning.

    `mbrl` alone, or `mbrl WORLD`, is short for `mbrl watch`.
    """


def _names_a_command(word: str) -> bool:
    """A near miss counts unless it is a file, so that it gets a suggestion."""
    if word in (*COMMANDS, "--help", "-h", "--version"):
        return True
    return bool(get_close_matches(word, COMMANDS, cutoff=0.8)) and not Path(word).exists()


def _fail(status: int, *lines: str) -> NoReturn:
    print("mbrl:", "\n".join(map(printable, lines)), file=sys.stderr)
    sys.exit(status)


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):  # Users' names may not fit the locale's encoding.
        sys.stdout.reconfigure(errors="replace")
    app = typer.Typer(
        callback=_root,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    arguments = sys.argv[1:]
    if not (arguments and _names_a_command(arguments[0])):
        arguments = ["watch", *arguments]
    try:
        with nullcontext() if arguments[0] in APPS else ending_on_interrupt():
            for name in COMMANDS:
                app.command(name)(import_module(f"tui.commands.{name}").command)
            app(arguments, prog_name="mbrl")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except InputError as error:
        _fail(2, str(error))
    except AgentError as error:
        _fail(1, *str(error).split("\n"))
    except OSError as error:  # Such as a full disk behind standard output.
        _fail(1, str(error))
    finally:
        gc.freeze()  # Or Python spends most of a second on the compiler's garbage before it exits.
