"""The report of `compare`: its lead, tables and pictures, and the file for Weka's Experimenter."""

from wekagen.report.comparison._lead import comparison_lead, comparison_text
from wekagen.report.comparison._sections import comparison_report

__all__ = ["comparison_lead", "comparison_report", "comparison_text"]
