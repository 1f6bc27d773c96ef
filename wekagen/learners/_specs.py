"""Between estimators and their SPECs, such as ``python:sklearn.svm.SVC(C=10)``."""

import ast
import importlib
import inspect
import sys
from pathlib import Path
from typing import Any, NamedTuple

lazy from sklearn.pipeline import Pipeline

from wekagen.errors import InputError

PREFIX = "python:"

_FORM = "Write it as python:module.Class(name=value), with literal values only."


class Call(NamedTuple):
    """A SPEC taken apart."""

    module: str
    name: str
    arguments: list[Any]
    keywords: dict[str, Any]


def parse(spec: str) -> Call:
    """Nothing in `spec` is run."""
    try:
        node = ast.parse(spec.strip().removeprefix(PREFIX).strip(), mode="eval").body
        call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
        arguments = [ast.literal_eval(argument) for argument in call.args]
        keywords = {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in call.keywords}
    except SyntaxError, ValueError, TypeError:
        raise InputError(f"Cannot read the classifier {spec!r}. {_FORM}") from None
    module, _, name = ast.unparse(call.func).rpartition(".")
    if not all(part.isidentifier() for part in (*module.split("."), name)):
        raise InputError(f"Cannot read the classifier {spec!r}. {_FORM}")
    return Call(module, name, arguments, keywords)


def find_class(call: Call) -> type:
    """A module in the working folder is found too, after the installed ones."""
    top = call.module.partition(".")[0]
    if str(Path.cwd()) not in sys.path and (Path(f"{top}.py").is_file() or Path(top).is_dir()):
        sys.path.append(str(Path.cwd()))
    try:
        module = importlib.import_module(call.module)
    except Exception as error:
        raise InputError(f"Cannot import {call.module}: {type(error).__name__}: {error}") from None
    found = getattr(module, call.name, None)
    if not (isinstance(found, type) and hasattr(found, "fit") and hasattr(found, "predict")):
        raise InputError(f"{call.module} has no class {call.name} with the methods fit and predict.")
    return found


def build(spec: str) -> Any:
    call = parse(spec)
    made = find_class(call)
    try:
        return made(*call.arguments, **call.keywords)
    except Exception as error:
        raise InputError(f"Cannot make {call.name}: {error}") from None


def is_pipeline(thing: object) -> bool:
    return isinstance(thing, Pipeline)


def spell(estimator: Any) -> str:
    """The SPEC that comes closest to an estimator. It cannot be typed where a setting is not a literal."""
    kind = type(estimator)
    parts = kind.__module__.split(".")
    homes = (".".join(parts[:depth]) for depth in range(1, len(parts)))
    public = next(
        (home for home in homes if getattr(sys.modules.get(home), kind.__name__, None) is kind), None
    )
    return f"{PREFIX}{public or kind.__module__}.{_text(estimator)}"


def _text(value: Any) -> str:
    """A value in a few words, with no address in them."""
    if isinstance(value, type) or inspect.isroutine(value):
        return str(value.__name__)
    if is_pipeline(value):
        return f"{type(value).__name__}({', '.join(_text(step) for _, step in value.steps)})"
    if hasattr(value, "get_params"):
        defaults = inspect.signature(type(value).__init__).parameters
        settings = {name: _text(setting) for name, setting in value.get_params(deep=False).items()}
        changed = [
            f"{name}={text}"
            for name, text in settings.items()
            if name not in defaults or text != _text(defaults[name].default)
        ]
        return f"{type(value).__name__}({', '.join(changed)})"
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(_text, value))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_text(key)}: {_text(item)}" for key, item in value.items()) + "}"
    if getattr(value, "shape", None) == ():  # a NumPy scalar
        value = value.item()
    return repr(value) if isinstance(value, str | int | float | None) else f"{type(value).__name__}()"
