"""What all charts share. Blue and orange stay apart for colour-blind readers."""

from typing import Any

GOOD, BAD, NEUTRAL = "#1f6fb4", "#d9650d", "#9aa0a6"
PALETTE = [GOOD, BAD, "#1b8a5a", "#9b4fa8", "#b8960c", "#56b4e9", "#222222", "#cc79a7", "#7a4b2a", NEUTRAL]

# A figure is laid out with Arial's widths. A viewer without such a font gets its wider one, scaled to match.
FALLBACK_FACE = (
    "@font-face { font-family: Fitted; size-adjust: 86%; "
    "src: local('DejaVu Sans'), local('Verdana'), local('Noto Sans'), local('Open Sans') }"
)


def chart(**spec: Any) -> dict[str, Any]:
    """A Vega-Lite chart in the house style."""
    config = {
        "font": "Liberation Sans, Arial, Helvetica, Arimo, Fitted, sans-serif",
        "padding": 8,
        "title": {"anchor": "start", "fontSize": 14, "subtitleColor": "#555", "frame": "bounds"},
        "axis": {
            "labelFontSize": 11,
            "titleFontSize": 12,
            "titleFontWeight": "normal",
            "labelLimit": 260,
            "labelSeparation": 8,
        },
        "legend": {"orient": "bottom", "labelFontSize": 11, "labelLimit": 300},
        "view": {"stroke": "#ccc"},
    }
    return spec | {"config": config}


def quantity(field: str, title: str | None, **more: Any) -> dict[str, Any]:
    return {"field": field, "type": "quantitative", "title": title, **more}


def category(field: str, **more: Any) -> dict[str, Any]:
    """A channel of names, in the order of the data."""
    return {"field": field, "type": "nominal", "title": None, "sort": None, **more}
