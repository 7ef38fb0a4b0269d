"""A page of a recorded step in words and tables, with the symbols of the paper's section 2."""

from collections.abc import Sequence

import numpy as np
from rich.text import Text

from mbrl_core.agents.parts.backups import Bellman
from mbrl_core.agents.parts.mbie import IntervalEstimation
from mbrl_core.mdp.mdp import Outcome
from mbrl_core.run.inspection import Counted
from mbrl_core.run.recording import EXPLORATION
from mbrl_core.run.sweep_log import Kind, Move, Touched, Update
from tui.drawing.sweeps.badges import badges_of, done_badge, newest_badges
from tui.drawing.sweeps.writer import Writer, exact
from tui.drawing.typesetting.columns import Column, draw_table
from tui.drawing.typesetting.fitting import dim
from tui.drawing.typesetting.numbers import many

_ROOMY, _LEAST_HISTORY = 18, 8


class Narrator(Writer):
    def tell(self, height: int) -> list[Text]:
        """What happened. A table is cut short to keep to `height` lines."""
        update = self.page.update
        if self.page.number == 0:
            return self._experience(height)
        if update is None:
            return self._idle()
        if update.kind in (Kind.EMPTIED, Kind.SPENT):
            return self._stop(update)
        if update.kind is Kind.REFRESHED:
            count = len({one.state for one in update.touched})
            lines = self._heading(f"Back up {many(count, 'state')} afresh")
            lines += self._words("The method has revised its model there, outside a sweep.")
        else:
            lines = self._passing_on(update, height >= _ROOMY)
        return lines + self._touched(update, height - len(lines))

    def queue(self, height: int) -> list[Text]:
        queue, update = self.page.queue, self.page.update
        if queue.size == 0:
            return self._heading("The queue is empty")
        tense = "held" if update and update.dropped else "holds"
        lines = self._heading(f"The queue {tense} {many(queue.size, 'state')}")
        if not (head := queue.head[: max(height - 2, 0)]):
            return lines
        badges = badges_of(self.page)
        priorities = Column("priority", [exact(priority, 4) for _, priority in head], 9)
        labels = [self._label(state, badges[state]) for state, _ in head]
        return lines + draw_table(labels, [priorities], min(self.width, 24), height - 1)

    def history(self, height: int) -> list[Text]:
        """The states passed on so far. It starts over when full, as scrolling redraws it all."""
        done = [(one.state, one) for one in self.page.so_far if one.state is not None]
        if height < _LEAST_HISTORY or not done:
            return []
        done = done[(len(done) - 1) // (height - 2) * (height - 2) :]
        labels = [self._label(state, done_badge(update)) for state, update in done]
        columns = _changes([update for _, update in done])
        return self._heading("Passed on so far") + self._table(labels, columns, height - 1)

    def _experience(self, height: int) -> list[Text]:
        decision, counted = self.decision, self.page.recording.counted
        how = " by hand" if decision.steered else ""
        lines = self._heading("The experience") + self._words(
            f"From i={self._place(decision.state)} it took "
            f"a={self.board.action_name(decision.action)}{how}, came to "
            f"j={self._place(decision.arrived)} and got reward {exact(decision.reward)}."
        )
        if counted is None:
            return lines
        old, new = counted
        lines += [Text(), *self._heading("Equation 1 counts it")]
        lines += self._words(f"Tries Ci(a): {self._move(Move(old.tries, new.tries), 4)}")
        lines += self._counts(old, new, height - len(lines))
        outlook = self._outlook()
        return lines + outlook if len(lines) + len(outlook) <= height else lines

    def _counts(self, old: Counted, new: Counted, height: int) -> list[Text]:
        """A row for each next state j, with the one that it came to first."""
        arrived = self.decision.arrived
        targets = sorted({*old.outcomes, *new.outcomes}, key=lambda j: j != arrived)
        labels, counts, chances, rewards = [], [], [], []
        for j in targets[: max(height - 1, 1)]:
            was, now = (one.outcomes.get(j, Outcome(j, 0.0, 0.0)) for one in (old, new))
            labels.append(Text(f"{'j' if j == arrived else ' '} {self._name(j)}"))
            counts.append(Move(old.arrivals(j), new.arrivals(j)))
            chances.append(Move(was.probability, now.probability))
            rewards.append(Move(was.reward if old.arrivals(j) else now.reward, now.reward))
        columns = [
            Column(heading, [self._move(move, 3, gap="") for move in moves])
            for heading, moves in (("Cij(a)", counts), ("P=Cij/Ci", chances), ("R(i,a,j)", rewards))
        ]
        return self._table(labels, columns, height, highlight=0)

    def _outlook(self) -> list[Text]:
        lines = [Text(), *self._heading("Then it sweeps")]
        for trace in self.page.recording.traces:
            popped = sum(update.kind is Kind.POPPED for update in trace.updates)
            if trace.updates:
                lines += self._words(f"{trace.name}: {many(popped, 'state')} popped")
        return lines + self._words("Press n to go through the updates.", "dim")

    def _passing_on(self, update: Update, has_room: bool) -> list[Text]:
        assert update.state is not None
        name, value = self._place(update.state), self._move(update.value)
        if update.pair:
            action, q = update.pair
            lines = self._heading(f"1. Back up {name}, {self.board.action_name(action)}")
            if (update.state, action) == (self.decision.state, self.decision.action):
                kind = "Exploration reward" if self.trace.name == EXPLORATION else "R(i,a)"
                lines += self._words(f"{kind}: {self._move(self.trace.reward, 4)}")
            lines += self._words(f"Q(i,a): {self._move(q)}")
        else:
            priority = _priority(update.priority)
            lines = self._heading(f"{update.number}. Pop {name}, priority {priority}")
        lines += self._words(f"V: {value}")
        threshold = exact(update.threshold, 2)
        if not update.touched:
            return lines + self._words("No state is known to lead here.", "dim")
        rule = f"backed up, then queued if V has moved by over {threshold}"
        if self.trace.is_moore_atkeson:
            rule = f"queued, not backed up, if P times this change is over {threshold}"
        elif has_room and isinstance(self.trace.backup, Bellman):
            rule += ". Each Q gains the discount times P times the change above"
        elif has_room and isinstance(self.trace.backup, IntervalEstimation):
            rule += ". Each Q is worked out with P+, as in section 4"
        return lines + self._words(f"Predecessors: {rule}.", "dim")

    def _touched(self, update: Update, height: int) -> list[Text]:
        if not update.touched:
            return []
        badges, room = newest_badges(update), max(height - 1, 1)
        rows = list(update.touched)
        if is_cut := len(rows) > room:
            rows = sorted(rows, key=lambda one: -(one.priority or 0))[: max(room - 1, 1)]
        labels = [self._label(one.state, badges[one.state]) for one in rows]
        more = [dim(f"and {len(update.touched) - len(rows):,} more")] * is_cut
        return self._table(labels, _changes(rows), height - is_cut) + more

    def _stop(self, update: Update) -> list[Text]:
        done = f"It passed on {many(update.number, 'state')}"
        if update.kind is Kind.EMPTIED:
            why = (
                f"{done}, of at most {self.trace.budget:,}. No other change is over the threshold."
            )
            return self._heading("Stop: nothing is left to pop") + self._words(why)
        rest = "The queue waits for the next step."
        if update.dropped:
            rest = "The queue is dropped, to save work. Its changes are passed on later."
        return self._heading("Stop: the budget is spent") + self._words(
            f"{done}, the most that one sweep may. {rest}"
        )

    def _idle(self) -> list[Text]:
        trace = self.trace
        if changed := int(np.count_nonzero(trace.before != trace.after)):
            return self._heading("Planned afresh, with no sweep") + self._words(
                f"This step gave {many(changed, 'state')} new {trace.name} values. When MBIE "
                "switches, it copies the exploitation values and runs value iteration on them."
            )
        return self._heading("No sweep") + self._words(
            f"The method did not use its {trace.name} values in this step. MBIE sweeps "
            "exploration values until it switches, and upper values from then on."
        )


def _changes(rows: Sequence[Update | Touched]) -> list[Column]:
    return [
        Column("old V", [exact(row.value.old) for row in rows], 7),
        Column("new V", [_if_changed(row.value) for row in rows], 7),
        Column("priority", [_priority(row.priority) for row in rows]),
    ]


def _if_changed(value: Move) -> str:
    return "same" if value.new == value.old else exact(value.new)


def _priority(priority: float | None) -> str:
    return "-" if priority is None else exact(priority, 4)
