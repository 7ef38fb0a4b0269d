"""The panels beside the world: the methods' statistics, and the inspector."""

from rich.text import Text
from textual.geometry import Size

from mbrl_core.run.measures import MEASURES
from mbrl_core.text import printable
from tui.app.frame import Frame
from tui.app.panel import Panel
from tui.app.session import Session
from tui.app.view import View
from tui.drawing.look import Look
from tui.drawing.readouts.inspector import draw_inspector, tell_settling
from tui.drawing.readouts.standings import Standing
from tui.drawing.readouts.statistics import draw_statistics, footnotes
from tui.drawing.scenes.board import board_of
from tui.drawing.typesetting.fitting import Part, dim, fitted


class StatisticsPanel(Panel):
    def __init__(self, look: Look, session: Session) -> None:
        super().__init__(look)
        self._session = session

    def draw(self, frame: Frame, view: View, size: Size) -> None:
        setup, others = frame.setup, self._session.other_seeds
        curves = others.curves if others and others.answers(setup) else [()] * len(setup.methods)
        rows = [
            Standing(snapshot, usual, index in frame.waiting)
            for index, (snapshot, usual) in enumerate(zip(frame.snapshots, curves, strict=True))
        ]
        self.show(draw_statistics(rows, setup.world, view.shown, *size, self.look, view.table))

        shown, room = rows[view.shown], size.width - 4
        measure = shown.snapshot.measure
        about = {
            MEASURES[measure].label if measure else "% of optimal": 3,
            "steps to each level": 1,
            "" if view.table else "t: more": 2,
        }
        if setup.world.is_classic:
            about = {"regret": 4, **about}
        title = fitted([Part(Text(text), need) for text, need in about.items()], room - 10, " · ")
        notes = fitted(footnotes(shown, frame.optimal_value), room, " · ")
        self.entitle("methods", title.plain, notes)


class InspectorPanel(Panel):
    def draw(self, frame: Frame, view: View, size: Size) -> None:
        snapshot, state = frame.snapshots[view.shown], frame.inspected
        if snapshot.failure:
            lines = snapshot.failure.splitlines()[-size.height :]
            self.show([Text(printable(line)) for line in lines])
            self.entitle("traceback")
        elif state is None:
            self.show([dim(" There is no state here.")])
            self.entitle("cursor")
        else:
            world, symbol = snapshot.world, chr(snapshot.world.symbols[state])
            inspection, truth = frame.inspection, frame.true_outcomes
            self.show(draw_inspector(snapshot, inspection, state, truth, size, view.turn))
            notes = [Part(dim("I: next action"), 1)]
            if inspection.settling:
                has_switched = snapshot.switch_step is not None
                settling = tell_settling(inspection.settling, has_switched, size.width - 4)
                notes.insert(0, Part(Text(settling), 2))
            self.entitle(
                f"{'cursor' if view.cursor else 'agent'} at {printable(world.state_name(state))}",
                board_of(world).names.get(symbol, "free" if board_of(world).is_maze else ""),
                fitted(notes, size.width - 4, " · "),
            )
