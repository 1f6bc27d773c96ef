"""A page as records. Each kind of block is shown by the macro of its name in assets/blocks.html.

A block is false when it has nothing to show.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

from wekagen.report._export import Spec
from wekagen.report.page._sheet import Sheet, Tone


@dataclass(frozen=True)
class Paragraph:
    text: str

    def __bool__(self) -> bool:
        return bool(self.text)


@dataclass(frozen=True)
class Claim:
    """A finding in one sentence.

    Attributes
    ----------
    badge
        How it fared, in a word or three. "confirmed" and "contradicted" have colours of their own.
    evidence
        The numbers behind the badge, in small print.
    tone
        Whether the sentence is good or bad news.
    """

    text: str
    _: KW_ONLY
    badge: str = ""
    evidence: str = ""
    tone: Tone = "neutral"


@dataclass(frozen=True)
class Claims:
    claims: Sequence[Claim]

    def __bool__(self) -> bool:
        return bool(self.claims)


@dataclass(frozen=True)
class Picture:
    """A Vega-Lite chart, written to figures/`name`.svg and .pdf. Neighbours stand side by side.

    `alt` tells someone who cannot see it what it shows.
    """

    name: str
    spec: Spec
    alt: str
    caption: str = ""


@dataclass(frozen=True)
class Menu:
    """Sets the chart's `parameter` to the position of the chosen option. The first is chosen at the start."""

    parameter: str
    label: str
    options: Sequence[str]


@dataclass(frozen=True)
class LiveChart:
    """A Vega-Lite chart that the browser draws, as wide as the spec's ``width`` or the screen allows.

    The marks of a layer named "points" can be picked by mouse, by touch, or from a menu labelled `pick`.
    That layer's data needs a ``name``, and may have a ``file`` to link to. Its tooltip is one string, which
    may have several lines.
    """

    spec: Spec
    alt: str
    menus: Sequence[Menu] = ()
    pick: str = "Data set"


@dataclass(frozen=True)
class Command:
    """A line to type, under a `caption` that says what for."""

    line: str
    caption: str = ""


@dataclass(frozen=True)
class Link:
    """A file by its path in the report's folder, and what it holds."""

    path: str
    about: str = ""


@dataclass(frozen=True)
class Links:
    links: Sequence[Link]

    def __bool__(self) -> bool:
        return bool(self.links)


@dataclass(frozen=True)
class Glossary:
    meanings: Mapping[str, str]

    def __bool__(self) -> bool:
        return bool(self.meanings)


@dataclass(frozen=True)
class FoldOut:
    """Blocks that stay closed until the reader opens or prints them."""

    summary: str
    blocks: Blocks

    def __bool__(self) -> bool:
        return any(self.blocks)


Block = Paragraph | Claims | Sheet | Picture | LiveChart | Command | Links | Glossary | FoldOut
Blocks = Sequence[Block | None]


@dataclass(frozen=True)
class Section:
    """`anchor` is one lower-case word, for links. The page's menu shows `short`, or else the heading."""

    anchor: str
    heading: str
    blocks: Blocks
    short: str = ""

    def __bool__(self) -> bool:
        return any(self.blocks)


@dataclass(frozen=True)
class Lead:
    """The answer, for the first screen and the terminal.

    A laptop's screen has room for a summary of two lines, and four claims of two lines with their evidence.
    `warning` is what a reader must know before trusting them, such as that runs failed.
    """

    summary: str
    claims: Sequence[Claim] = ()
    picture: Picture | None = None
    warning: str | None = None


@dataclass(frozen=True)
class Page:
    title: str
    lead: Lead
    sections: Sequence[Section | None]

    def blocks(self) -> Iterator[Block]:
        """All that is shown, in order, with the insides of fold-outs."""
        yield from _unfolded([self.lead.picture])
        for section in filter(None, self.sections):
            yield from _unfolded(section.blocks)


def _unfolded(blocks: Blocks) -> Iterator[Block]:
    for block in filter(None, blocks):
        yield block
        if isinstance(block, FoldOut):
            yield from _unfolded(block.blocks)
