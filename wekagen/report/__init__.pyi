from . import words as words
from ._cover import cover_figure as cover_figure
from ._export import Figure as Figure
from ._export import save_figure as save_figure
from ._map import map_chart as map_chart
from ._study import rules_record as rules_record
from ._study import write_study as write_study
