"""``openml:61``: the only input that uses the network. scikit-learn fetches it, and keeps a copy."""

import re
from dataclasses import replace
from http.client import HTTPException
from typing import Any

lazy from sklearn.datasets import fetch_openml

from wekagen.dataset import Dataset, as_dataset, declare
from wekagen.errors import InputError
from wekagen.files import PathLike
from wekagen.io._reading import Reading


def is_openml(path: PathLike) -> bool:
    return str(path).lower().startswith("openml:")


def read_openml(address: str, reading: Reading) -> Dataset:
    number = address.partition(":")[2]
    if not re.fullmatch(r"[1-9][0-9]{0,9}", number):
        raise InputError("Give the data set's number on OpenML, as in openml:61.")
    try:
        found = fetch_openml(data_id=int(number), as_frame="auto", n_retries=1)
    except (OSError, HTTPException, ValueError) as error:
        raise InputError(
            f"Cannot fetch it: {str(error).rstrip('.')}. Check the number and the network."
        ) from None
    name = str(found.details["name"])
    if found.frame is None:
        return replace(declare(_from_sparse(found, reading), reading.kinds, address), name=name)
    if len(found.target_names) > 1 and reading.class_name is None:
        raise InputError(f"It has {len(found.target_names)} targets. Choose one with --class.")
    class_name = reading.class_name or next(iter(found.target_names), None)
    return as_dataset(found.frame, class_name=class_name, columns=reading.kinds, name=name)


def _from_sparse(found: Any, reading: Reading) -> Dataset:
    """scikit-learn gives the names and the labels beside the matrix."""
    if len(found.target_names) != 1 or reading.class_name not in (None, "last", *found.target_names):
        raise InputError("Sparse data can only have OpenML's own class. Download its ARFF file instead.")
    data = as_dataset(found.data, found.target)
    attributes = []
    for attribute, name in zip(data.features, found.feature_names, strict=True):
        labels = tuple(found.categories.get(name, ()))
        attributes.append(
            replace(attribute, name=name, kind="nominal" if labels else "numeric", labels=labels)
        )
    return replace(data, attributes=(*attributes, replace(data.class_attribute, name=found.target_names[0])))
