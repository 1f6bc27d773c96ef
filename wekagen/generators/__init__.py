"""Data sets to order.

A `Recipe` names a family of concepts and its meta-parameters, and `make` turns it into a data set.
"""

from wekagen.generators._make import make
from wekagen.generators._random import random_recipe
from wekagen.generators._recipe import FAMILIES, Recipe
from wekagen.generators._result import Generated
from wekagen.generators._shape import shape
from wekagen.generators._target import Target

__all__ = ["FAMILIES", "Generated", "Recipe", "Target", "make", "random_recipe", "shape"]
