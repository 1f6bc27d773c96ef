"""`generate`: one data set to order."""

from collections.abc import Iterable, Mapping
from typing import Any

from wekagen.dataset import Dataset
from wekagen.files import PathLike
from wekagen.generators import GenerateOrder, TargetLike
from wekagen.io import Reading
from wekagen.measures import Names


def generate(
    target: TargetLike | None = None,
    *,
    like: Any = None,
    source: Any = None,
    treatment: str | None = None,
    method: str | None = None,
    output: PathLike | None = None,
    force: bool = False,
    seed: int = 1,
    measures: Names | None = None,
    evaluations: int | None = None,
    tolerance: float | None = None,
    anti_learning: bool = False,
    edit_share: float | None = None,
    tune: str | Iterable[str] | None = None,
    min_rows: int | None = None,
    population: int | None = None,
    setting: str | None = None,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
    progress: bool = True,
    **options: Any,
) -> Dataset:
    """Make a data set from a family or from real data, with the complexity that you ask for.

    Parameters
    ----------
    target : mapping or str, optional
        A number, "min" or "max" for each measure: ``{"N1": 0.3}`` or ``"N1=0.3,F1=max"``.
    like : path, Dataset, DataFrame or (X, y), optional
        Instead of a target: take the size, column types, class balance and `measures` of this data.
    source : path, Dataset, DataFrame or (X, y), optional
        Real data to start from (``--from``). For "evolve", a folder or a list is the first population.
    treatment : str, optional
        Instead of a target: apply one of the treatments of `stress` to all the rows of `source`, as
        ``"skew"`` or, with a level from 0 to 1, ``"skew=0.5"``.
    method : {"shape", "select", "evolve"}, default "shape"
        Tune the distribution and move rows; keep a subset of the rows; or breed whole data sets.
    output : path, optional
        Also write the data there, and measure it again from that file.
    measures : names, optional
        What `like` copies; by default F1, L2, N1, N2 and N3.
    evaluations : int, optional
        The most data sets that the search measures in full.
    tolerance : float, optional
        The largest miss that is a hit: 0.01, or 0.02 with `like`.
    anti_learning : bool
        Allow data on which nearest neighbours do worse than chance.
    edit_share, tune : optional
        For "shape": the largest share of rows that move singly (0.2), and the knobs that may turn (all that
        you do not set).
    min_rows, population : int, optional
        For "select": the fewest rows to keep, and the size of NSGA-II's population.
    setting : {"focused", "paper"}, optional
        For "evolve".
    **options
        The fields of `wekagen.generators.Recipe`: family, rows, attributes, classes, minority, noise,
        missing, nominal, irrelevant, distribution and others. What you set is held exactly. `noise` also
        changes the labels that a later cross-validation tests on; `stress` changes training labels only.

    Returns
    -------
    Dataset
        Its ``provenance`` holds the ``command`` that makes it again and, after a search, ``target``,
        ``achieved``, ``drift``, ``flags`` and ``missed``. After a miss it is the closest data set found,
        and a warning says so.

    Examples
    --------
    >>> hard = wekagen.generate({"N1": 0.5}, rows=500, seed=1)
    >>> hard.provenance["achieved"]
    {'N1': 0.5}
    """
    order = GenerateOrder(
        target=target,
        like=like,
        source=source,
        reading=Reading(class_name, encoding, columns),
        treatment=treatment,
        measures=measures,
        method=method,
        evaluations=evaluations,
        tolerance=tolerance,
        anti_learning=anti_learning,
        edit_share=edit_share,
        tune=tune,
        min_rows=min_rows,
        population=population,
        setting=setting,
        options=options,
        seed=seed,
        output=output,
        force=force,
        progress=progress,
    )
    return order.carry_out()
