"""The same seed gives the same data under the BLAS kernels of another processor."""

import os
import subprocess
import sys

DIGESTS = """
from wekagen.generators.treatments import treat
from wekagen.study._generated import generate_one
import wekagen

print(generate_one(1, 10).digest, generate_one(1, 80).digest)  # both are tuned by CMA-ES
data = wekagen.generate(rows=250, attributes=12)
for treatment in ("rotation", "rotation=0.5", "skew"):
    print(treat(data, treatment).digest)
"""


def digests(**variables):
    return subprocess.check_output([sys.executable, "-c", DIGESTS], env=os.environ | variables, text=True)


def test_tuned_and_treated_data_do_not_depend_on_the_processor():
    assert digests(OPENBLAS_CORETYPE="Nehalem") == digests()
