"""Sentences, HTML and figures, drawn from finished results. Every figure is one Vega-Lite chart.

`wekagen.report.page` has the parts that every report is made of, and shows how to write one.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
