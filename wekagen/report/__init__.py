"""HTML and figures, drawn from finished results. Every figure is one Altair chart."""
