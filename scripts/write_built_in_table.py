"""Write the table of the built-in data sets' measures, among which `wekagen diagnose` places a data set.

Run it when a default measure, the hardness or the list of built-in sets changes.

    python scripts/write_built_in_table.py
"""

from wekagen.diagnosis import RELATIVE_ERROR, TABLE, examine
from wekagen.files import csv_text, write_file
from wekagen.io import BUILT_IN


def main() -> None:
    lines = []
    for source in BUILT_IN:
        data = source.load()
        found = examine(data)
        values = found.measured.values | {RELATIVE_ERROR: found.relative_error}
        sizes = {"rows": len(data), "attributes": len(data.features), "classes": len(data.classes)}
        rounded = {name: None if value is None else float(f"{value:.6g}") for name, value in values.items()}
        lines.append({"name": source.name} | sizes | rounded)
    write_file(TABLE, csv_text(lines))


if __name__ == "__main__":
    main()
