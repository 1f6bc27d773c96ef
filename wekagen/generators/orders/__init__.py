"""From what a user asks of ``generate`` or ``cover`` to finished data.

An order is checked when it is made, before any file is read. Carrying it out picks the start and the
search, and writes the files.
"""

from wekagen.generators.orders._cover import Covered, CoverOrder
from wekagen.generators.orders._generate import GenerateOrder

__all__ = ["CoverOrder", "Covered", "GenerateOrder"]
