from ._cover import cover_figure as cover_figure
from ._export import Figure as Figure
from ._export import save_figure as save_figure
from ._report import Report as Report
from ._stress import stress_lead as stress_lead
from ._stress import stress_report as stress_report
from .diagnosis import Diagnosis as Diagnosis
from .diagnosis import check_diagnosis_folder as check_diagnosis_folder
