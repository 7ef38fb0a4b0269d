"""Choosing the methods, their parameters and the seed."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.events import DescendantFocus
from textual.widgets import Input, OptionList, Static

from mbrl_core.agents.methods import METHODS, Method, parse_method
from mbrl_core.agents.recipe import Parameter
from mbrl_core.errors import InputError
from mbrl_core.text import printable
from tui.app.dialogs.base import Dialog, Field, Menu, parse_seed

Choice = tuple[tuple[Method, ...], int]

_OWN = Parameter("agent", "file.py:Class", "file.py:Class or module:Class, then :key=value,...")


@dataclass(frozen=True)
class _Row:
    """A line of the list. Its name is that of a built-in method, or empty for a user's agent."""

    name: str
    text: str
    ticked: bool = False
    typed: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, method: Method) -> "_Row":
        if not method.is_built_in:
            return cls("", method.text, True, {_OWN.name: printable(method.text)})
        typed = {
            p.name: str(method.settings[p.name])
            for p in METHODS[method.name].parameters
            if method.settings[p.name] != p.default
        }
        return cls(method.name, method.text, True, typed)

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return METHODS[self.name].parameters if self.name else (_OWN,)

    def edited(self, parameter: Parameter, value: str) -> "_Row":
        typed = {name: v for name, v in (self.typed | {parameter.name: value}).items() if v}
        given = ",".join(f"{name}={value}" for name, value in typed.items())
        text = f"{self.name}:{given}".removesuffix(":") if self.name else value
        return _Row(self.name, text, bool(text), typed)

    @property
    def prompt(self) -> Content:
        label = printable(self.text) or "your own agent"
        return Content(f"[{'x' if self.ticked else ' '}] {label}")


class _MethodList(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "select"),
        Binding("enter", "screen.submit"),
        Binding("a", "screen.add"),
        Binding("s", "screen.seed"),
        Binding("right", "app.focus_next"),
    ]


class SetupDialog(Dialog[Choice]):
    """Methods on the left; on the right the parameters of the one under the cursor."""

    heading = "Methods and seed"
    keys = "space tick  a copy  tab edit  s seed  enter start"

    def __init__(self, methods: Sequence[Method], seed: int) -> None:
        super().__init__()
        self._rows = [_Row.of(method) for method in methods]
        listed = {row.name for row in self._rows}
        self._rows += [_Row(name, name) for name in METHODS if name not in listed] + [_Row("", "")]
        self._list = _MethodList(*(row.prompt for row in self._rows), compact=True)
        most = max(len(recipe.parameters) for recipe in METHODS.values())
        self._fields = [Field("") for _ in range(most)]
        self._seed = Field("seed", str(seed))
        self._advice = Static(classes="advice", markup=False)

    def contents(self) -> ComposeResult:
        parameters = VerticalScroll(*self._fields, can_focus=False)
        yield Horizontal(self._list, Vertical(parameters, self._seed), id="columns")
        yield self._advice

    @property
    def _cursor(self) -> int:
        return self._list.highlighted or 0

    @on(OptionList.OptionHighlighted)
    def _show_parameters(self) -> None:
        """A field left empty takes its default, which shows through."""
        row = self._rows[self._cursor]
        for index, slot in enumerate(self._fields):
            slot.display = index < len(row.parameters)
        for slot, parameter in zip(self._fields, row.parameters, strict=False):
            slot.label.update(parameter.name)
            slot.input.placeholder = str(parameter.default)
            with slot.input.prevent(Input.Changed):
                slot.input.value = row.typed.get(parameter.name, "")
        self._advise()

    @on(DescendantFocus)
    def _advise(self) -> None:
        name, parameter = self._rows[self._cursor].name, self._parameter_in(self.focused)
        if self.focused is self._seed.input:
            self._advice.update("The same world, method and seed always give the same run.")
        elif not name:
            self._advice.update(f"An agent that you wrote: {_OWN.meaning}")
        elif parameter:
            self._advice.update(f"{parameter.meaning} ({parameter.allowed})")
        else:
            self._advice.update(METHODS[name].summary)

    def _parameter_in(self, widget: object) -> Parameter | None:
        slots = zip(self._fields, self._rows[self._cursor].parameters, strict=False)
        return next((parameter for slot, parameter in slots if slot.input is widget), None)

    @on(Input.Changed)
    def _edit(self, event: Input.Changed) -> None:
        if parameter := self._parameter_in(event.input):
            self._put(self._rows[self._cursor].edited(parameter, event.value.strip()))

    @on(OptionList.OptionSelected)
    def _tick(self) -> None:
        row = self._rows[self._cursor]
        if row.text:
            self._put(replace(row, ticked=not row.ticked))
        else:
            self.focus_next()

    def _put(self, row: _Row) -> None:
        self._rows[self._cursor] = row
        self._list.replace_option_prompt_at_index(self._cursor, row.prompt)

    def action_add(self) -> None:
        """Copy the method under the cursor, to race it against itself with other parameters."""
        below = self._cursor + 1
        self._rows.insert(below, self._rows[self._cursor])
        self._list.set_options(row.prompt for row in self._rows).highlighted = below
        self.focus_next()

    def action_seed(self) -> None:
        self._seed.input.focus()

    def submit(self) -> None:
        seed = parse_seed(self._seed.text)
        texts = [row.text for row in self._rows if row.ticked]
        if not texts:
            raise InputError("tick at least one method, with the space bar")
        self.dismiss_with(lambda: (_parse_distinct(texts), seed), "Loading...")


def _parse_distinct(texts: list[str]) -> tuple[Method, ...]:
    methods: dict[str, Method] = {}
    for method in map(parse_method, texts):
        if methods.setdefault(method.key, method) is not method:
            raise InputError(f"{method.text} is ticked twice with the same parameters")
    return tuple(methods.values())
