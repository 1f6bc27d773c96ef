"""Finding a finished study's learners again. Its folder holds their cards, but never their code."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from wekagen.errors import InputError
from wekagen.learners import Learner, LearnerCard, LearnerRequest, short_name
from wekagen.study._panel import PanelOrder, each_classifier, with_filters
from wekagen.study.pool import Pool


class AtHand:
    """Make it before the pool, as a `PanelOrder`.

    Parameters
    ----------
    cards
        The study's panel.
    held
        The learners that the study ran, if it was made in this process.
    estimators
        Objects that the user offers for cards that cannot be typed.
    """

    def __init__(self, cards: Sequence[LearnerCard], held: Sequence[Learner], estimators: Any) -> None:
        self._cards = cards
        self._held = {learner.card: learner for learner in held}
        filters = list(dict.fromkeys(card.filter for card in cards if card.filter))
        self._offered = [PanelOrder(with_filters(one, filters)) for one in each_classifier(estimators)]
        self._typed: dict[LearnerCard, PanelOrder] = {}
        for card in cards:
            if card.typeable and card not in self._held:
                with suppress(InputError):  # its module is not here
                    self._typed[card] = PanelOrder([LearnerRequest(card.classifier, card.filter)])

    def find(self, pool: Pool) -> dict[LearnerCard, Learner]:
        """The learner of each card that is at hand."""
        found = dict(self._held)
        for card, order in self._typed.items():
            with suppress(InputError):  # its class, package or filter is not here
                [learner] = order.resolve(pool).learners
                if learner.card.digest == card.digest or _set_alike(learner.card, card):
                    found[card] = learner
        for order in self._offered:
            learners = order.resolve(pool).learners
            matches = {own: learner for learner in learners if (own := self._card_of(learner))}
            if not matches:
                name = short_name(learners[0].card.classifier)
                known = ", ".join(short_name(card.key) for card in self._cards)
                raise InputError(f"{name} is not one of the study's classifiers, which are {known}.")
            found |= matches
        for card, learner in found.items():
            if card.has_own_code and card.digest != learner.card.digest:
                raise InputError(
                    f"The code of {short_name(card.key)} has changed since the study, so the map is not its "
                    "own. Repeat the study's command."
                )
        return found

    def _card_of(self, learner: Learner) -> LearnerCard | None:
        """Options alone cannot tell apart two estimators that differ only in a function."""
        same = [card for card in self._cards if card.digest == learner.card.digest]
        alike = same or [card for card in self._cards if _set_alike(learner.card, card)]
        return alike[0] if len(alike) == 1 else None


def _set_alike(ours: LearnerCard, stored: LearnerCard) -> bool:
    if stored.filter and stored.filter_options is None:  # format 1 spelled the two as a FilteredClassifier
        return ours.key == stored.key
    return (ours.options, ours.filter_options) == (stored.options, stored.filter_options)
