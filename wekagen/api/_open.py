"""`open_study`."""

from pathlib import Path
from typing import Any

from wekagen.api._compare import Comparison
from wekagen.api._stress import Stress
from wekagen.api._study import Study
from wekagen.files import PathLike
from wekagen.study import Stored


def open_study(folder: PathLike) -> Any:
    """A finished study from its folder's store, as the call that made it returns it. Nothing is run again."""
    stored = Stored.open(Path(folder))
    return {"competence": Study, "stress": Stress, "compare": Comparison}[stored.results.plan.kind](stored)
