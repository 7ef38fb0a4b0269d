"""What a learner knows about one state, beside the truth."""

from collections.abc import Sequence
from math import isinf

from rich.text import Text

from mbrl_core.agents.protocol import Settling
from mbrl_core.maze.grid import MOVES, TERMINALS, WALL
from mbrl_core.mdp.mdp import Outcome
from mbrl_core.run.inspection import Inspection
from mbrl_core.run.snapshot import Maps, Snapshot
from mbrl_core.text import printable
from mbrl_core.worlds.table import END
from tui.drawing.scenes.board import Board, board_of
from tui.drawing.typesetting.columns import Column, beside, draw_table, rows_around
from tui.drawing.typesetting.fitting import dim
from tui.drawing.typesetting.numbers import figure

Outcomes = Sequence[Sequence[Outcome]]
"""For each action, where it leads."""

_WAYS = dict(zip((*MOVES, (0, 0)), ("to N", "to E", "to S", "to W", "stay"), strict=True))
_NO_ACTIONS = {
    WALL: "Nothing enters a wall.",
    **dict.fromkeys(TERMINALS + END, "An episode ends here."),
}
_SEALED = "Walls seal this cell off."
_ANY_WIDTH = 999
_RULE = dim(" │ ")


def draw_inspector(
    snapshot: Snapshot,
    inspection: Inspection,
    state: int,
    truth: Outcomes,
    size: tuple[int, int],
    turn: int = 0,
) -> list[Text]:
    """A table of the actions, and then the outcomes of as many as there is room for.

    Those of the best action tried come first, or of the one that is `turn` places after it.
    """
    maps, (width, height) = snapshot.maps, size
    if maps is None:
        return []
    if snapshot.world.mdp.terminal[state]:
        return [dim(f" {_NO_ACTIONS.get(chr(snapshot.world.symbols[state]), _SEALED)}")]
    board, count = board_of(snapshot.world), len(truth)
    best = max(range(count), key=lambda a: (maps.tries[state, a] > 0, maps.q[state, a]))
    first = (best + turn) % count

    def outcomes(action: int, rows: int) -> list[Text]:
        return _outcomes(snapshot, inspection, state, action, truth[action], width, rows)

    # The actions go to the left of the first outcomes if both fit there whole, and else above.
    left = width - _RULE.cell_len - _width(outcomes(first, height))
    actions = _actions(board, maps, state, first, left, height, is_whole=True)
    if _width(actions) > left:
        actions = _actions(board, maps, state, first, width, max(height // 2, 2))
    lines: list[Text] = []
    band = actions
    for action in ((first + later) % count for later in range(count)):
        table = outcomes(action, height - len(lines))
        if _width(band) + _RULE.cell_len + _width(table) <= width:
            band = beside(band, table, _width(band), _RULE)
            continue
        if (room := height - len(lines) - len(band)) < (2 if action == first else len(table)):
            break
        lines, band = lines + band, outcomes(action, room)
    return lines + band


def tell_settling(settling: Settling, has_switched: bool, width: int) -> str:
    """How far MBIE's rule is from tripping, as fully as there is room for."""
    change, limit = (f"{100 * share:.2g}%" for share in (settling.change, settling.limit))
    if settling.change >= 0.1:
        change = f"{100 * settling.change:.0f}%"
    if isinf(settling.change):
        choices = f"switches once values change by under {limit}", f"switch under {limit}"
    elif has_switched:
        choices = f"switched: values changed by {change}, under {limit}", f"switched at {change}"
    else:
        short = f"change {change}, switch <{limit}"
        choices = f"values change by {change}; switch under {limit}", short
    return next((choice for choice in choices if len(choice) <= width), choices[-1])


def _actions(
    board: Board,
    maps: Maps,
    state: int,
    chosen: int,
    width: int,
    height: int,
    is_whole: bool = False,
) -> list[Text]:
    """A row for each action, with the greedy one in bold; if too many, those around `chosen`."""
    greedy = int(maps.q[state].argmax()) if maps.tries[state].any() else -1
    rows = rows_around(chosen, board.world.n_actions, height)
    tables = {"tries": maps.tries, "Q": maps.q, "explore": maps.exploration, "upper": maps.upper}
    columns = [
        Column(heading, [figure(float(table[state, action])) for action in rows], 5)
        for heading, table in tables.items()
        if table is not None
    ]
    names = [board.action_name(action) for action in rows]
    if board.is_maze and len("north") + sum(column.width for column in columns) > width:
        names = [name[0].upper() for name in names]
    labels = [
        Text.assemble((name, "bold" if action == greedy else ""))
        for action, name in zip(rows, names, strict=True)
    ]
    room = _ANY_WIDTH if is_whole else width
    return _snug_table(labels, columns, room, height, greedy - rows.start)


def _outcomes(
    snapshot: Snapshot,
    inspection: Inspection,
    state: int,
    action: int,
    truth: Sequence[Outcome],
    width: int,
    height: int,
) -> list[Text]:
    """A row for each next state, the likeliest first: the count, P, P+, the true P, and R."""
    board = board_of(snapshot.world)
    learned = snapshot.outcomes[action] if snapshot.outcomes else []
    targets = list(dict.fromkeys(int(outcome.next_state) for outcome in (*truth, *learned)))
    # Where some are left out, a panel of over three lines keeps one for "and 2 more".
    shown = targets if len(targets) < height else targets[: max(height - 1 - (height > 3), 1)]

    def chances(heading: str, outcomes: Sequence[Outcome]) -> Column:
        chance = {outcome.next_state: outcome.probability for outcome in outcomes}
        cells = [f"{round(100 * chance.get(j, 0), 1):g}%" if outcomes else "?" for j in shown]
        return Column(heading, cells, 5)

    columns = [chances("true", truth)]
    if inspection.counted:
        counts = [figure(inspection.counted[action].arrivals(j)) for j in shown]
        rewards = {outcome.next_state: figure(outcome.reward) for outcome in learned}
        columns = [
            Column("seen", counts),
            chances("P", learned),
            *([chances("P+", inspection.optimistic[action])] if inspection.optimistic else []),
            *columns,
            Column("R", [rewards.get(j, "?") for j in shown], 4),
        ]
    name = board.action_name(action)[:12]
    labels = [Text(_place(board, state, j).ljust(len(name))) for j in shown]
    if labels[0].cell_len + sum(column.width for column in columns) > width:
        columns = [column._replace(least_width=0) for column in columns]
    lines = _snug_table(labels, columns, width, height)
    lines[0] = Text.assemble((name, "bold"), lines[0][len(name) :])
    if len(shown) < len(targets) and len(lines) < height:
        lines.append(dim(f"and {len(targets) - len(shown)} more"))
    return lines


def _place(board: Board, state: int, target: int) -> str:
    if board.is_maze:
        (row, column), (to_row, to_column) = board.grid.cell(state), board.grid.cell(target)
        if way := _WAYS.get((to_row - row, to_column - column)):
            return way
    return "stay" if target == state else f"to {printable(board.world.state_name(target))[:12]}"


def _snug_table(
    labels: list[Text], columns: list[Column], width: int, height: int, bold: int | None = None
) -> list[Text]:
    needed = max(label.cell_len for label in labels) + sum(column.width for column in columns)
    return draw_table(labels, columns, min(needed, width), height, bold)


def _width(lines: list[Text]) -> int:
    return max(line.cell_len for line in lines)
