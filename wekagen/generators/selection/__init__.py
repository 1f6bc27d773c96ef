"""Selection (EMOGen): keep the subset of a source's rows that is nearest to a target."""

from wekagen.generators.selection._select import Selector, Subset, select

__all__ = ["Selector", "Subset", "select"]
