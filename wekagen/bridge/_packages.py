"""Weka's packages, through Weka's own package manager."""

from functools import cache

from wekagen.bridge._jvm import java


@cache
def load_packages() -> None:
    """Make the classes of the installed packages known to Weka."""
    java("weka.core.WekaPackageManager").loadPackages(False, False, False)
