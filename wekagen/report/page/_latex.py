"""A sheet as LaTeX that fits the page. It needs only pdflatex and booktabs.

Cells wrap. A table that is still too wide is split by columns, and one that is too long by rows. Widths are
estimated in digits, of which a line of the article class holds 78 at this size.
"""

import math
import re
import unicodedata
from collections.abc import Iterator

from anyascii import anyascii

from wekagen.report.page._sheet import Sheet

_LINE = 77
_GAP = 1.5  # between two columns
_LONGEST_WORD = 15  # a wider one may break
_SHORT_CELL = 9  # one up to this wide never wraps
_COMFORTABLE = 16  # a column of sentences is not squeezed below this
_MOST_LINES = 44

_ESCAPES = {sign: f"\\{sign}" for sign in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"{}`",
    "±": r"$\pm$",
    "•": r"$\bullet$",
    "◦": r"$\circ$",
}
# The combining marks that TeX's own fonts can set.
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)


def latex(sheet: Sheet) -> str:
    table = [[_latin(cell) for cell in row] for row in [sheet.columns, *sheet.cells]]
    columns = list(zip(*table, strict=True))
    least = [_least_width(column) for column in columns]
    wanted = [max(floor, *map(_width, column[1:])) for floor, column in zip(least, columns, strict=True)]
    whole = [max(floor, _width(heading)) for floor, heading in zip(wanted, table[0], strict=True)]
    tabulars: list[str] = []
    for part in _column_parts(least, sheet.keys):
        widths = _share_line([least[c] for c in part], [wanted[c] for c in part])
        widths = _share_line(widths, [whole[c] for c in part])  # the headings get what the cells leave
        header, *rows = ([row[c] for c in part] for row in table)
        tabulars += [_tabular(header, some, widths) for some in _row_parts(header, rows, widths)]
    body = "\\par\\medskip\n".join(tabulars)
    notes = (
        f"% Needs \\usepackage{{booktabs}}.\n% Caption: {_cell(_latin(sheet.caption)).partition(' ')[2]}\n"
    )
    return notes + "{\\footnotesize\\setlength{\\tabcolsep}{3pt}%\n" + body + "\\par}\n"


def _accent(letter: str) -> str | None:
    """The command for a Latin letter with one accent."""
    parts = unicodedata.normalize("NFD", letter)
    base, marks = parts[0], parts[1:]
    if base.isascii() and base.isalpha() and marks in _ACCENTS:
        return f"\\{_ACCENTS[marks]}{{{base}}}"
    return None


def _latin(text: str) -> str:
    """On one line, and with other scripts transliterated: pdflatex has no letters for them."""
    if not text.isascii():
        letters = unicodedata.normalize("NFC", text)
        text = "".join(c if c in _ESCAPES or _accent(c) else anyascii(c) for c in letters)
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())


def _width(text: str) -> float:
    width = 0.0
    for letter in text:
        if letter in "MW":
            width += 2.1
        elif letter.isupper() or letter in "mw%&#@+=<>±":
            width += 1.65
        else:
            width += 0.8 if letter in " .,:;'()-fijlrst" else 1.1
    return width


def _least_width(column: tuple[str, ...]) -> float:
    longest_word = max((_width(word) for cell in column for word in cell.split()), default=1)
    longest_cell = max(map(_width, column[1:]))
    return max(
        min(longest_word, _LONGEST_WORD), min(longest_cell, _SHORT_CELL), min(longest_cell / 3, _COMFORTABLE)
    )


def _column_parts(least: list[float], keys: int) -> Iterator[list[int]]:
    """The columns of each tabular."""
    part: list[int] = []
    for column in range(len(least)):
        if len(part) > keys and sum(least[c] + _GAP for c in part) + least[column] > _LINE:
            yield part
            part = part[:keys]
        part.append(column)
    yield part


def _share_line(least: list[float], wanted: list[float]) -> list[float]:
    """What the line has to spare goes to the columns that would wrap."""
    spare = _LINE - _GAP * (len(least) - 1) - sum(least)
    granted = min(1, max(spare, 0) / max(sum(wanted) - sum(least), 1e-9))
    return [low + granted * (high - low) for low, high in zip(least, wanted, strict=True)]


def _row_parts(header: list[str], rows: list[list[str]], widths: list[float]) -> Iterator[list[list[str]]]:
    """The rows of each tabular."""

    def height(row: list[str]) -> int:
        lines = max(_width(cell) / width for cell, width in zip(row, widths, strict=True))
        return 1 if lines <= 1.001 else math.ceil(1.25 * lines)  # wrapped lines are seldom full

    part: list[list[str]] = []
    used = height(header)
    for row in rows:
        if part and used + height(row) > _MOST_LINES:
            yield part
            part, used = [], height(header)
        part.append(row)
        used += height(row)
    yield part


def _tabular(header: list[str], rows: list[list[str]], widths: list[float]) -> str:
    layout = "".join(f"p{{{width / _LINE:.3f}\\linewidth}}" for width in widths)
    head, *body = (" & ".join(map(_cell, row)) + r" \tabularnewline" for row in [header, *rows])
    lines = [rf"\noindent\begin{{tabular}}{{@{{}}{layout}@{{}}}}", r"\toprule", head, r"\midrule", *body]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])


def _cell(text: str) -> str:
    words = []
    for word in text.split():
        pieces = ("".join(_ESCAPES.get(c) or _accent(c) or c for c in piece) for piece in _pieces(word))
        words.append(r"\allowbreak{}".join(pieces))
    return r"\raggedright " + re.sub(r"-(?=-)", "-{}", " ".join(words))


def _pieces(word: str) -> Iterator[str]:
    """A long word may break between its parts, as in camel case, and anywhere in a part that is too long."""
    parts = (
        re.split(r"(?<=[a-z])(?=[A-Z])|(?<=[._(=/-])(?=\w)", word) if _width(word) > _LONGEST_WORD else [word]
    )
    for part in parts:
        yield from part if _width(part) > _LONGEST_WORD else [part]
