"""What surrounds Weka's ARFF: KEEL's dialect, and provenance in the header's comments."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from wekagen import bridge
from wekagen.dataset import Dataset, find_class
from wekagen.errors import InputError

_BANNER = "% Written by wekagen"
_CLASS = "class attribute"
_WANTED = "columns to keep"
_DECLARATION = re.compile(
    r"""(?im)^[ \t]*@attribute[ \t]+(?P<name>'(\\.|[^'\\])*'|"(\\.|[^"\\])*"|[^\s{]+)(?P<kind>[^%\r\n]*)"""
)


def looks_like_arff(text: str) -> bool:
    return bool(re.match(r"(?i)(\s|%[^\r\n]*+)*+@relation\s", text))


def read_arff(text: str) -> Dataset:
    text, output = _from_keel(text)
    try:
        data = bridge.parse_arff(text)
    except InputError as error:
        raise _explain_type(text) if "no valid attribute type" in str(error) else error from None
    names = [attribute.name for attribute in data.attributes]
    provenance = _read_comments(text)
    declared = provenance.pop(_CLASS, output)
    class_index = find_class(names, declared if declared in names else None)
    wanted = provenance.pop(_WANTED, None)
    if isinstance(wanted, list):
        data = replace(
            data, attributes=tuple(replace(a, use=a.name in wanted or None) for a in data.attributes)
        )
    return replace(data, class_index=class_index, provenance=provenance)


def _explain_type(text: str) -> InputError:
    """The error for the first attribute whose type Weka does not know."""
    fix = "Give numeric, string, date, or labels in braces"
    for found in _DECLARATION.finditer(text):
        kind = found["kind"].strip()
        if not re.match(r"(?i)\{|(numeric|real|integer|string|date|relational)(?!\S)", kind):
            line = text.count("\n", 0, found.start()) + 1
            if "," in kind:
                fix = f"Put its labels in braces: {{{kind.strip('()[]')}}}"
            elif " " in kind:
                fix += ", and quote a name that holds a space"
            name = found["name"].strip("'\"")
            return InputError(f"line {line}: the attribute {name!r} has the unknown type {kind!r}. {fix}.")
    return InputError(f"An attribute has an unknown type. {fix}.")


def _from_keel(text: str) -> tuple[str, str | None]:
    """ARFF with the same line numbers, and the class if the file names one."""
    start = re.search(r"(?i)(\A|[\r\n])[ \t]*@data\b", text)
    if not start:
        return text, None
    header, rows = text[: start.end()], text[start.end() :]
    output = re.search(r"(?im)^[ \t]*@outputs?[ \t]+([^\r\n]*)", header)
    header = re.sub(r"(?im)^[ \t]*@(inputs?|outputs?)\b[^\r\n]*", "", header)
    header = re.sub(r"(?im)^([ \t]*@attribute[ \t]+\S+[ \t]+(real|integer))\[", r"\1 [", header)
    if "<null>" in rows and "<null>" not in header:
        rows = re.sub(r"(?<![^\s,])<null>(?![^\s,])", "?", rows)
    return header + rows, output[1].strip() if output else None


def _read_comments(text: str) -> dict[str, Any]:
    block = re.match(rf"{_BANNER}\r?\n((% .*\n)*)", text)
    pairs = re.findall(r"(?m)^% (.+?): (.*?)\r?$", block[1]) if block else []
    return {key: _value(value) for key, value in pairs}


def _value(text: str) -> Any:
    with suppress(ValueError):
        return json.loads(text)
    return text


def format_arff(data: Dataset) -> bytes:
    notes = dict(data.provenance)
    if find_class([attribute.name for attribute in data.attributes]) != data.class_index:
        notes[_CLASS] = data.class_attribute.name
    if wanted := [attribute.name for attribute in data.attributes if attribute.use]:
        notes[_WANTED] = wanted
    lines = [_BANNER] if notes else []
    for key, value in notes.items():
        plain = isinstance(value, str) and value.isprintable() and _value(value) == value
        lines.append(f"% {' '.join(key.split())}: {value if plain else json.dumps(value)}")
    return "".join(line + "\n" for line in lines).encode() + bridge.format_arff(data)
