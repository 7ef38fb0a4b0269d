"""The recording of the step that is open, which is made once and kept while its run stays."""

from weakref import WeakKeyDictionary

from mbrl_core.errors import AgentError
from mbrl_core.run.recording import Recording, record_last_step
from mbrl_core.run.run import Run
from mbrl_core.run.timeline import Timeline
from tui.app.messages import last_line

_LATEST = WeakKeyDictionary[Run, Recording]()
"""A timeline that goes back makes new runs, so a run's past never changes."""


def last_step(timeline: Timeline, index: int) -> Recording | str:
    """The step that a run has just made, or else why there is none to show."""
    run = timeline.runs[index]
    if run.failure:
        return f"{run.method.label} has failed, so it made no step."
    if timeline.step == 0:
        return "No step has been made yet. Press n to make one."
    if run.step < timeline.step:
        return "This method joins in as soon as it is compiled."
    if run not in _LATEST or _LATEST[run].step != run.step:
        try:
            _LATEST[run] = record_last_step(timeline, index)
        except AgentError as error:
            return f"This step fails as plain Python: {last_line(error)}"
    return _LATEST[run]
