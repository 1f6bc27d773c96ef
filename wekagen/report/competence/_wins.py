"""The classifier under study against each other learner, data set by data set."""

from collections.abc import Sequence

from wekagen.domains import WinCount
from wekagen.report._style import BAD, GOOD, category, chart, quantity
from wekagen.report.page import Picture, Sheet

_OUTCOMES = ("Wins", "Ties", "Losses")


def wins_sheet(counts: Sequence[WinCount], subject: str) -> Sheet:
    rows = [
        {"Data": one.data, "Against": one.against}
        | {"Wins": one.wins, "Ties": one.ties, "Losses": one.losses, "Mean difference": one.difference}
        for one in counts
    ]
    caption = (
        f"{subject} wins or loses on a data set where the corrected t-test is significant at the 5% level. "
        "That takes more than leading or trailing, which is what the maps show."
    )
    return Sheet("wins-ties-losses", rows, caption, keys=2)


def wins_picture(counts: Sequence[WinCount], subject: str) -> Picture | None:
    mapped = [one for one in counts if one.data == "map"]
    rows = [
        {"against": one.against, "outcome": _OUTCOMES[order], "order": order, "count": count}
        for one in mapped
        for order, count in enumerate((one.wins, one.ties, one.losses))
    ]
    if not rows:
        return None
    spec = chart(
        title=f"{subject} against each of the others",
        width=340,
        height={"step": 28},
        data={"values": rows},
        mark="bar",
        encoding={
            "x": quantity("count", "Data sets"),
            "y": category("against"),
            "color": category("outcome", scale={"domain": _OUTCOMES, "range": [GOOD, "#d5d8db", BAD]}),
            "order": {"field": "order"},
        },
    )
    records = [f"{one.wins}, {one.ties} and {one.losses} against {one.against}" for one in mapped]
    return Picture(
        "wins-ties-losses", spec, f"Bars of {subject}'s wins, ties and losses: {'; '.join(records)}."
    )
