"""Find out on what kind of data a Weka classifier works.

The public names are listed in ``__init__.pyi``. Each loads on first use, so that importing wekagen
starts neither a JVM nor a compiler.
"""

import lazy_loader

from wekagen import _forks

_forks.watch()

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
