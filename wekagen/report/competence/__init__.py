"""The report of `competence`: findings first, then the map and its rules, then prediction."""

from wekagen.report.competence._advice import advice_record
from wekagen.report.competence._files import rules_record
from wekagen.report.competence._map import default_plane, map_chart
from wekagen.report.competence._sections import Material, competence_lead, competence_report
from wekagen.report.competence._sentences import choose_domain, rule_sentence

__all__ = [
    "Material",
    "advice_record",
    "choose_domain",
    "competence_lead",
    "competence_report",
    "default_plane",
    "map_chart",
    "rule_sentence",
    "rules_record",
]
