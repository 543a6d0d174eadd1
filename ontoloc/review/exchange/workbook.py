"""The reviewer's table as a workbook that is pleasant to work in."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ontoloc.review.exchange.items import Item
from ontoloc.review.exchange.sheet import LAYOUT, VERDICTS, cells_of

_EDITABLE = ("Translation", "Decision", "Comment", "New synonyms", "Reviewer")
_WRAPPED = ("Source", "Translation", "Comment", "New synonyms", "Alternatives", "Checks")
# In a cell formatted as text, a typed 007 or =1+1 stays as it is.
_TEXT = {"num_format": "@", "valign": "top"}
_STYLES = {
    "Confidence": {"num_format": "0%", "align": "center"},
    "IRI": {"font_color": "#777777"},
    "ontoloc record": {"font_color": "#777777"},
}
_HELP = (
    "Work in the columns with a yellow heading. The doubtful rows come first.",
    "To accept a translation, choose approve under Decision.",
    "To correct one, type over it. That approves your wording.",
    "To reject one, choose reject, or delete it. It will not be proposed again.",
    "Choose no equivalent if the label needs no translation, and reopen to take an earlier decision back.",
    "Separate new synonyms with a semicolon.",
    "Sort, filter and delete rows as you like. A row that you leave alone decides nothing.",
    "Keep the last column: it tells ontoloc which label a row is, and what you were sent.",
)


def write(items: Sequence[Item], path: Path) -> None:
    from xlsxwriter import Workbook

    with path.open("wb") as file:
        book = Workbook(file, {"constant_memory": True})
        sheet = book.add_worksheet("Labels")
        try:
            _fill(sheet, items, _lay_out(book, sheet, len(items)))
            guide = book.add_worksheet("How to review")
            guide.set_column(0, 0, 110)
            guide.write_column(0, 0, _HELP)
        finally:
            book.close()


def _lay_out(book: Any, sheet: Any, count: int) -> list[Any]:
    """Returns each column's style."""
    styles = []
    for column, (heading, width) in enumerate(LAYOUT.items()):
        style = {**_TEXT, "text_wrap": heading in _WRAPPED, **_STYLES.get(heading, {})}
        styles.append(book.add_format(style))
        sheet.set_column(column, column, width, styles[-1])
        colour = "#FFE699" if heading in _EDITABLE else "#D9E1F2"
        sheet.write_string(
            0, column, heading, book.add_format({"bold": True, "bg_color": colour, "bottom": 1})
        )
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, count, len(LAYOUT) - 1)
    decision = list(LAYOUT).index("Decision")
    sheet.data_validation(1, decision, max(count, 1), decision, {"validate": "list", "source": [*VERDICTS]})
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    return styles


def _fill(sheet: Any, items: Sequence[Item], styles: Sequence[Any]) -> None:
    record = len(LAYOUT) - 1
    for number, item in enumerate(items, 1):
        for column, cell in enumerate(cells_of(item)):
            if not isinstance(cell, str):
                sheet.write_number(number, column, cell, styles[column])
            # The record is longer than the texts that it holds, so only context can be cut short unnoticed.
            elif cell and sheet.write_string(number, column, cell, styles[column]) and column == record:
                raise OverflowError("a workbook cannot hold so many rows or so long a text: export as csv")
