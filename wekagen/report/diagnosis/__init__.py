"""A diagnosis as sentences, a page and a folder."""

from wekagen.report.diagnosis._answer import Diagnosis, check_diagnosis_folder

__all__ = ["Diagnosis", "check_diagnosis_folder"]
