"""What all charts share. Blue and orange stay apart for colour-blind readers."""

from typing import Any

GOOD, BAD, NEUTRAL = "#1f6fb4", "#d9650d", "#9aa0a6"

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
