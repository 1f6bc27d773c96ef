from .dataset import Attribute as Attribute
from .dataset import Dataset as Dataset
from .errors import InputError as InputError
from .errors import WekagenError as WekagenError
from .io import read as read
from .io import write as write
