"""The only package that touches Java: the JVM, Instances, ARFF text, folds and training.

The JVM starts on first use, silently and offline, and never stops. Importing this package starts nothing.
"""

from wekagen.bridge._arff import format_arff as format_arff
from wekagen.bridge._arff import parse_arff as parse_arff
from wekagen.bridge._explorer import run_explorer as run_explorer
from wekagen.bridge._filters import FILTERS_JAR as FILTERS_JAR
from wekagen.bridge._filters import FILTERS_PACKAGE as FILTERS_PACKAGE
from wekagen.bridge._filters import Boundary as Boundary
from wekagen.bridge._filters import find_boundary as find_boundary
from wekagen.bridge._instances import from_instances as from_instances
from wekagen.bridge._instances import to_instances as to_instances
from wekagen.bridge._jvm import java as java
from wekagen.bridge._jvm import java_errors as java_errors
from wekagen.bridge._jvm import start as start
from wekagen.bridge._jvm import weka_variables as weka_variables
from wekagen.bridge._loaders import run_loader as run_loader
from wekagen.bridge._packages import Package as Package
from wekagen.bridge._packages import install_package as install_package
from wekagen.bridge._packages import installed_packages as installed_packages
from wekagen.bridge._packages import load_packages as load_packages
from wekagen.bridge._runtime import class_path as class_path
from wekagen.bridge._runtime import java_command as java_command
from wekagen.bridge._runtime import java_home as java_home
from wekagen.bridge._runtime import jvm_flags as jvm_flags
from wekagen.bridge._runtime import weka_jars as weka_jars
from wekagen.bridge._schemes import Scheme as Scheme
from wekagen.bridge._schemes import added_code as added_code
from wekagen.bridge._schemes import resolve_scheme as resolve_scheme
from wekagen.bridge._schemes import weka_version as weka_version
from wekagen.bridge._training import Fold as Fold
from wekagen.bridge._training import classify as classify
from wekagen.bridge._training import classify_within as classify_within
from wekagen.bridge._training import each_fold as each_fold
from wekagen.bridge._training import filter_fold as filter_fold
from wekagen.bridge._trees import j48_shape as j48_shape
