"""Numbers in the few characters that a cell or a column has."""

from mbrl_core.text import compact


def figure(number: float) -> str:
    """A value or a count in about five characters: 4e-5, -.004, -0.02, -12.5, 987, 1000, 12.5K."""
    if abs(number) >= 10_000:
        return compact(number)
    if 0 < abs(number) < 0.001:
        return f"{number:.0e}".replace("e-0", "e-")
    if 0 < abs(number) < 0.01:
        return f"{number:.3f}".replace("0.", ".")
    decimals = 0 if abs(number) >= 100 else 1 if abs(number) >= 10 else 2
    return f"{round(number, decimals) + 0.0:g}"


def percent(share: float) -> str:
    """A share without its sign, rounded down, so that 99.8 is shown only once it is reached."""
    tenths = (1000 * share + 1e-6) // 1
    return f"{tenths / 10:.1f}" if -1000 < tenths < 10_000 else compact(tenths / 10)


def rough(count: int) -> str:
    """A count in four characters: 950, 1.2K, 22K, 104K."""
    text = compact(count)
    return text if len(text) <= 4 else compact(float(f"{count:.2g}"))


def many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
