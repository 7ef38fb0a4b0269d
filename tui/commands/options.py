"""The options that several commands share."""

from typing import Annotated, Any

import typer

WorldArgument = Annotated[
    str,
    typer.Argument(
        metavar="WORLD", help="A file, a name from `mbrl list`, gym:ID, or - for standard input."
    ),
]


def _override(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help, rich_help_panel="Changing the world")


DiscountOption = Annotated[
    float | None, _override("--discount", "X", "The discount, in place of the world's own.")
]
NoiseOption = Annotated[
    float | None, _override("--noise", "X", "In a maze, the chance that a move is a random one.")
]
RewardsOption = Annotated[
    str | None,
    _override(
        "--rewards",
        "NAME=X,...",
        "A maze's rewards, as in goal=1,step=0. The others are penalty, bump, lesser_goal and pit.",
    ),
]
MeasureOption = Annotated[
    str | None,
    typer.Option(
        "--measure",
        metavar="score|value",
        help='What "% of optimal" is taken of. By default the world decides.',
    ),
]


def _reading(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help, rich_help_panel="Reading a file")


FormatOption = Annotated[
    str | None,
    _reading(
        "--format",
        "KIND",
        "Read the file as mbrl, hash, movingai, pacman, frozenlake, numbers, simple_rl "
        "or drawn. By default its content decides. An .npz is states-first or actions-first.",
    ),
]
LegendOption = Annotated[
    str | None,
    _reading(
        "--legend",
        "SYMBOL=MEANING,...",
        "What symbols mean, as in 0=wall,1=free. The meanings are wall, free, penalty, "
        "start, goal, lesser_goal and pit.",
    ),
]
StartOption = Annotated[
    str | None,
    _reading(
        "--start",
        "R,C",
        "Start at this row and column, from 0 at the top left. In an MDP file, a state.",
    ),
]
GoalOption = Annotated[str | None, _reading("--goal", "R,C", "Make this cell the only goal.")]

MethodsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--method",
        "-m",
        metavar="METHOD",
        help="A method, as in mbie or max-random:p_max=0.2. Repeat it for more. See `mbrl list`.",
    ),
]
SeedOption = Annotated[
    int, typer.Option("--seed", min=0, metavar="N", help="The seed of the random numbers.")
]
StepsOption = Annotated[
    int | None,
    typer.Option(
        "--steps", min=1, metavar="N", help="Learning steps in a run. Scales with the world."
    ),
]
EveryOption = Annotated[
    int | None,
    typer.Option(
        "--every",
        min=1,
        metavar="N",
        help="Learning steps between evaluations. Scales with the world.",
    ),
]
RunsOption = Annotated[
    int, typer.Option("--runs", min=1, metavar="N", help="Runs of each method on each world.")
]
FirstSeedOption = Annotated[
    int, typer.Option("--seed", min=0, metavar="N", help="Run k of each method has the seed N + k.")
]
JobsOption = Annotated[
    int | None,
    typer.Option(
        "--jobs", min=1, metavar="N", help="Runs at a time. One for each core by default."
    ),
]
OutOption = Annotated[
    str | None,
    typer.Option("--out", metavar="DIR", help="Save each run here, and reuse those that are here."),
]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
]
AsciiOption = Annotated[bool, typer.Option("--ascii", help="Draw in ASCII only.")]
ViewOption = Annotated[
    str | None,
    typer.Option(metavar="WORDS", help="Begin in this view, as in 'method=2 overlay=value'."),
]


def _output(*names: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, rich_help_panel="Output")


JsonOption = Annotated[bool, _output("--json", help="Print the result as JSON.")]
CsvOption = Annotated[
    str | None, _output("--csv", metavar="FILE", help="Write tidy CSV. - is standard output.")
]
RowsOption = Annotated[
    str,
    _output(
        "--rows",
        metavar="KIND",
        help="What the CSV lists: tests (each evaluation), runs or figures.",
    ),
]
MarkdownOption = Annotated[
    str | None, _output("--markdown", metavar="FILE", help="Write the tables as Markdown.")
]
LatexOption = Annotated[
    str | None, _output("--latex", metavar="FILE", help="Write the tables as LaTeX.")
]
ScaleOption = Annotated[
    str | None,
    _output("--scale", metavar="KIND", help="Of the curves: gap (its log), plain or regret."),
]
PlotOption = Annotated[
    str | None, _output("--plot", metavar="FILE", help="Plot the curves in a .png, .svg or .pdf.")
]
OutputOption = Annotated[
    str, _output("--output", "-o", metavar="FILE", help="Write here. - is standard output.")
]
ForceOption = Annotated[bool, _output("--force", help="Replace FILE if it exists.")]
