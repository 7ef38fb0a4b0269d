"""A place in a recorded step. Its pages are the experience, and then each planner's updates."""

from typing import NamedTuple

from mbrl_core.run.recording import EXPLOITATION, EXPLORATION, UPPER, Recording, Trace
from mbrl_core.run.sweep_log import Queued, Update

LAST = -1
"""Stands for the number of a planner's last page, until the recording tells it."""


class Page(NamedTuple):
    recording: Recording
    which: int
    """The planner's place among the traces."""
    number: int
    """0 for the experience, and the updates from 1. An idle planner has one page that says so."""

    @classmethod
    def at(cls, recording: Recording, values: str, number: int) -> "Page":
        """A number past one planner's last update goes on among the next one's."""
        traces = recording.traces
        which = next((k for k, trace in enumerate(traces) if trace.name == values), 0)
        if number == LAST:
            return cls(recording, which, length(traces[which]))
        while which + 1 < len(traces) and number > length(traces[which]):
            which, number = which + 1, number - length(traces[which])
        return cls(recording, which, min(max(number, 0), length(traces[which])))

    @property
    def trace(self) -> Trace:
        return self.recording.traces[self.which]

    @property
    def so_far(self) -> tuple[Update, ...]:
        return self.trace.updates[: self.number]

    @property
    def update(self) -> Update | None:
        return self.so_far[-1] if self.so_far else None

    @property
    def queue(self) -> Queued:
        return self.update.queue if self.update else self.trace.waiting

    @property
    def address(self) -> tuple[str, int]:
        """The arguments of `at` for this page. A user's planner may have no name to give."""
        if self.trace.name in (EXPLOITATION, EXPLORATION, UPPER):
            return self.trace.name, self.number
        return EXPLOITATION, self._overall

    @property
    def _overall(self) -> int:
        """The page's number, counted through all the planners."""
        earlier = sum(map(length, self.recording.traces[: self.which]))
        return earlier + self.number if self.number else 0

    def turned(self, by: int) -> "Page":
        if self.number == 0 and by > 0:  # From the experience, into the values that were chosen.
            return self.at(self.recording, self.trace.name, by)
        return self.at(self.recording, self.recording.traces[0].name, max(self._overall + by, 0))

    def of_next_values(self) -> "Page":
        return Page(self.recording, (self.which + 1) % len(self.recording.traces), 1)


def length(trace: Trace) -> int:
    return max(len(trace.updates), 1)
