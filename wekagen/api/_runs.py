"""What every result of cross-validations offers: its predictions, fold scores and confusion matrices."""

from wekagen.api._table import Table
from wekagen.study import Stored


class Runs:
    """Each of these is worked out from the stored predictions when it is asked for."""

    _stored: Stored

    @property
    def results(self) -> Table:
        """One row for each run, as in results.csv."""
        return Table(self._stored.result_rows())

    @property
    def predictions(self) -> Table:
        """Each row's out-of-fold prediction in each run, with its number in the file, from 0."""
        return Table(self._stored.prediction_rows())

    @property
    def fold_scores(self) -> Table:
        """Every metric on each fold of each run."""
        return Table(self._stored.fold_rows())

    @property
    def confusion(self) -> Table:
        """Each cell of each run's confusion matrix: ``actual``, ``predicted`` and the rows' ``weight``."""
        return Table(self._stored.confusion_rows())
