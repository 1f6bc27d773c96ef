"""Sentences, HTML and figures, drawn from finished results. Every figure is one Vega-Lite chart.

`wekagen.report.page` has the parts that every report is made of, and shows how to write one.
"""

lazy from wekagen.report._cover import cover_figure
lazy from wekagen.report._export import Figure, save_figure
lazy from wekagen.report._report import Report, write_study
lazy from wekagen.report._stress import stress_lead, stress_report
lazy from wekagen.report.diagnosis import Diagnosis, check_diagnosis_folder

__all__ = [
    "Diagnosis",
    "Figure",
    "Report",
    "check_diagnosis_folder",
    "cover_figure",
    "save_figure",
    "stress_lead",
    "stress_report",
    "write_study",
]
