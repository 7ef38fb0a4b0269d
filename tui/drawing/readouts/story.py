"""One line on what a run has just done."""

from rich.text import Text

from mbrl_core.maze.grid import GOAL, LESSER_GOAL, MOVES, PENALTY, PIT
from mbrl_core.run.snapshot import Decision
from mbrl_core.text import printable
from tui.drawing.scenes.board import Board, board_of
from tui.drawing.typesetting.fitting import bold, dim
from tui.drawing.typesetting.numbers import figure

_ENDS = {GOAL: "reached the goal", LESSER_GOAL: "reached a lesser goal", PIT: "fell into a pit"}
_SHORTEST_REASON = 8


def tell_decision(decision: Decision, width: int) -> Text:
    """What was chosen, why, what it met, and the reward. The reason gives way if it must."""
    board, name = board_of(decision.world), decision.world.state_name
    choice = bold(board.action_name(decision.action)) + f" from {printable(name(decision.state))}"
    news = []
    if not board.is_maze:
        news.append(Text(f"to {printable(name(decision.arrived))}"))
    elif decision.slipped:
        news.append(bold(f"slipped {board.action_name(decision.moved)}"))
    if met := _met(decision, board):
        news.append(bold(met))
    outcome = (
        Text(", ").join(news or [Text("no slip")]) + ", reward " + bold(figure(decision.reward))
    )
    room = width - choice.cell_len - outcome.cell_len - len(" (): ")
    if room < _SHORTEST_REASON:
        return Text.assemble(choice, ": ", outcome)
    why = dim(printable(decision.why))
    why.truncate(room, overflow="ellipsis")
    return Text.assemble(choice, " (", why, "): ", outcome)


def _met(decision: Decision, board: Board) -> str:
    symbol = chr(decision.world.symbols[decision.arrived])
    if decision.world.mdp.terminal[decision.arrived]:
        return _ENDS.get(symbol, "the episode ended")
    if board.is_maze and decision.arrived == decision.state:
        (row, column), (down, across) = board.grid.cell(decision.state), MOVES[decision.moved]
        return "hit a wall" if (row + down, column + across) in board.grid else "hit the outer wall"
    return "onto a penalty" if symbol == PENALTY else ""
