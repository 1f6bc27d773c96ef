"""The command that makes a study again, in an empty folder anywhere."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from wekagen import io
from wekagen.generators.treatments import Treatment, choose_treatments
from wekagen.learners import LearnerCard
from wekagen.study._inputs import each_given
from wekagen.study._records import Plan, Protocol


class CommandLine:
    """Collects the words of a command, or the reason why none can be written."""

    def __init__(self, name: str) -> None:
        self._words = ["wekagen", name]
        self._obstacle: str | None = None

    def cannot(self, reason: str) -> None:
        self._obstacle = self._obstacle or reason

    def option(self, flag: str, value: object) -> None:
        """An option without a value is left out."""
        if value is not None and value != "":
            self._words += [flag, f"{value:.10g}" if isinstance(value, float) else str(value)]

    def switch(self, flag: str, on: bool) -> None:
        if on:
            self._words.append(flag)

    def classifier(self, flag: str, card: LearnerCard) -> None:
        if not card.typeable:
            self.cannot("it was given an estimator that only Python can make")
        self.option(flag, card.classifier)

    def panel(self, cards: Sequence[LearnerCard]) -> None:
        """Every classifier, and the filters that each of them also stands behind."""
        for card in cards:
            if not card.filter:
                self.classifier("--classifier", card)
        for spec in dict.fromkeys(card.filter for card in cards):
            self.option("--filter", spec)

    def data(self, flag: str | None, given: Any) -> None:
        for item in each_given(given):
            if isinstance(item, str | os.PathLike):
                path = str(Path(item).absolute()) if Path(item).exists() else str(item)
                self._words += [flag, path] if flag else [path]
            else:
                self.cannot("it was given data from Python")

    def treatments(self, chosen: Sequence[Treatment]) -> None:
        standard = choose_treatments()
        if any(treatment not in standard for treatment in chosen):
            self.cannot("it uses a treatment that was registered in Python")
        if list(chosen) != standard:
            self.option("--treatment", ",".join(treatment.name for treatment in chosen) or "none")

    def protocol(self, protocol: Protocol) -> None:
        self.option("--folds", protocol.folds)
        self.option("--seed", protocol.seed)
        self.option("--timeout", protocol.timeout or "none")

    def reading(self, reading: io.Reading) -> None:
        self._words += reading.arguments

    def into(self, plan: Plan) -> Plan:
        self.option("--metric", plan.metric)
        self.option("--positive", plan.positive)
        if self._obstacle:
            return replace(plan, no_command=self._obstacle)
        return replace(plan, command=shlex.join(self._words))
