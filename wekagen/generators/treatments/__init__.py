"""Treatments: controlled changes to one property of a data set, generated or real.

A treatment has levels from 0, the untouched data, to 1, its standard level. With the same random generator a
higher level contains a lower one. Those that change labels or drop rows see training rows only.
"""

from wekagen.generators.treatments._registry import choose_treatments, register_treatment, treat
from wekagen.generators.treatments._treatment import Draw, Treatment

__all__ = ["Draw", "Treatment", "choose_treatments", "register_treatment", "treat"]
