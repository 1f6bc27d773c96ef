"""Rough-set filters, which repair class overlap under imbalance.

Two rows are *alike* when their similarity reaches a threshold. A class's positive region is its rows that
are alike to no row of another class; the rest are its boundary, on which the filters act.

The filters exist once, in Java, so that Weka and Python cannot disagree. This package is their Python face:
three samplers in the manner of imbalanced-learn, and `run_filter` beneath them. The public names are
listed in ``__init__.pyi``; scikit-learn loads only with a sampler.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
