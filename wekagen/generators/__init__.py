"""Data sets to order.

A `Recipe` names a family of concepts and its meta-parameters, and `make` turns it into a data set.
"""

from wekagen.generators._make import make
from wekagen.generators._random import random_recipe
from wekagen.generators._recipe import FAMILIES, Recipe

__all__ = ["FAMILIES", "Recipe", "make", "random_recipe"]
