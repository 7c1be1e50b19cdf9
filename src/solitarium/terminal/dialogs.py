"""The boxes that open over the table: a choice, and the list of keys."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Generic, TypeVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

_Choice = TypeVar("_Choice")

_STYLE = """
Choose, Help { align: center middle; }
#box { width: 76; max-width: 100%; height: auto; max-height: 100%; padding: 0 2;
       border: round $accent; background: $surface; }
Choose #box { width: 56; padding: 1 2; }
OptionList { margin-top: 1; }
"""


class Choose(ModalScreen[_Choice | None], Generic[_Choice]):
    """A question and its answers. Escape gives ``None``."""

    CSS = _STYLE
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss")]

    def __init__(self, question: str, answers: Mapping[_Choice | None, str], first: int) -> None:
        super().__init__()
        self._question, self._answers, self._first = question, answers, first

    def compose(self) -> ComposeResult:
        options = OptionList(*map(Text, self._answers.values()))
        options.highlighted = self._first
        with VerticalScroll(id="box"):
            yield Static(Text(self._question))
            yield options

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(list(self._answers)[event.option_index])


class Help(ModalScreen[None]):
    """Each control, and what it does."""

    CSS = _STYLE
    BINDINGS: ClassVar[list[BindingType]] = [("escape,enter,space,question_mark,q", "dismiss")]

    def __init__(self, rows: Iterable[tuple[str, str]]) -> None:
        super().__init__()
        self._table = Table.grid(padding=(0, 2))
        self._table.add_column(style="bold", no_wrap=True)
        for control, meaning in rows:
            self._table.add_row(Text(control), Text(meaning))

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="box"):
            yield Static(self._table)

    def on_click(self) -> None:
        self.dismiss()
