"""Steering by hand: from an arrow key to an action of the shown method."""

from rich.text import Text

from mbrl_core.maze.grid import ACTIONS
from tui.app.session import Session
from tui.app.view import View
from tui.drawing.scenes.board import Board, board_of

_ALONG_THE_LIST = {"west": -1, "east": 1}


async def press(session: Session, direction: int) -> None:
    """Take the action that points this way. Where some point nowhere, choose from a list."""
    view, shown = session.view, session.view.shown
    board, action = board_of(session.setup.world.at(0)), view.action
    if _has_an_arrow_for_each_action(board):
        state = await session.ask(lambda player: player.agent(shown))
        if state is None or (towards := board.action_towards(state, direction)) is None:
            session.tell("Still learning." if state is None else "No action points that way here.")
            return
        action = towards
    elif by := _ALONG_THE_LIST.get(ACTIONS[direction]):
        view.action = (action + by) % board.world.n_actions
        session.tell("")
        return
    session.command(lambda player: player.steer(shown, action), "paused")


def prompt(board: Board, view: View) -> Text:
    """For the footer, the action that is chosen from the list, if there is a list."""
    if _has_an_arrow_for_each_action(board):
        return Text()
    name = board.action_name(view.action % board.world.n_actions)
    return Text.assemble("← ", (f" {name} ", "bold reverse"), " →  ")


def _has_an_arrow_for_each_action(board: Board) -> bool:
    return board.is_maze or bool((board.directions[~board.world.mdp.terminal] >= 0).all())
