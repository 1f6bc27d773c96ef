"""One machine for `evaluate`, `compare`, `stress` and `competence`.

    plan -> runs (data set x treatment x learner x repeat) -> out-of-fold predictions -> scores

`plans` turns each command's order into batches of runs, `pool` carries them out in worker processes, and
`storage` keeps every result under a digest of all that decided it. What comes out is one `Results` record.

Every worker imports this package, so its names load on first use.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
