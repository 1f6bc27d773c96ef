"""Workbooks as people keep them."""

import openpyxl
import pytest

import wekagen


def test_a_sheet_of_notes_is_passed_over_and_a_column_of_notes_is_no_class(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me: the data is on the next sheet."])
    sheet = book.create_sheet("Data")
    sheet.append(["size", "kind", "Notes"])
    for i in range(30):
        sheet.append([i % 7 + 0.5, "pq"[i % 2], {3: "check this", 9: "smudged", 20: "late"}.get(i)])
    book.save(path := tmp_path / "kept.xlsx")
    with pytest.raises(wekagen.InputError, match=r"'Notes' is mostly empty.* --class"):
        wekagen.measure(path)
    assert list(wekagen.read(path, class_name="kind").class_counts) == [15, 15]
