"""The wording of refusals and failures, where there is room for one line."""


def last_line(error: Exception | str) -> str:
    """Of a traceback, that is the exception itself."""
    return str(error).strip().rpartition("\n")[2]


def not_done(reason: Exception | str) -> str:
    return f"Not done: {last_line(reason)}"
