"""Jobs, the worker processes that run them, and the store that keeps their results.

Every worker imports this package, so its names load on first use.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
