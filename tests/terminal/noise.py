"""A small app that floods the link with changing colours: `python -m tests.terminal.noise`."""

import random
import sys
from pathlib import Path
from threading import Event

from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Label

from tui.drawing.look import Look
from tui.terminal.guard import run_guarded

STYLES = [Style.parse(f"color({number}) on color({number + 100})") for number in range(16, 100)]


class Noise(Widget):
    def on_mount(self):
        self.set_interval(0.1, self.refresh)

    def render_line(self, y):
        return Strip([Segment("#", random.choice(STYLES)) for _ in range(self.size.width)])


class Flood(App):
    typed = ""

    def compose(self):
        yield Label("typed []", markup=False)
        yield Noise()

    def on_key(self, event):
        self.typed += event.character or event.key
        self.query_one(Label).update(f"typed [{self.typed}]")
        if event.key == "q":
            self.exit()
        elif event.key == "c":
            raise RuntimeError("the app crashed")
        elif event.key == "h":
            Path("hung").touch()
            Event().wait()


def on_exit():
    with Path("exits").open("a") as file:
        file.write("x")
    print("goodbye")


if __name__ == "__main__":
    sys.exit(run_guarded(Flood(), Look.detect(), on_exit))
