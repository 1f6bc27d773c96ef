"""`Report`: a study's page with its plain files, and writing both."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from wekagen.digests import source_digest, values_digest
from wekagen.errors import InputError
from wekagen.report._export import renderer_version
from wekagen.report.page import Page, page_files, write_page
from wekagen.study import Finished


@dataclass(frozen=True)
class Report:
    page: Page
    files: Mapping[str, str | bytes]

    def write_elsewhere(self, path: Path) -> None:
        """Outside the study's folder, no file is replaced."""
        for name in self.names:
            if (path / name).exists():
                raise InputError(f"{path / name} exists. Choose another folder.")
        write_page(path, self.page, self.files)

    @property
    def names(self) -> list[str]:
        return [*self.files, *page_files(self.page)]


def write_study(finished: Finished, make: Callable[[], Report]) -> None:
    """Into a study's own folder, where it replaces the last report and no one else's file.

    The report is not even made if the folder holds that of the same results, by the same code.
    """
    code = values_digest(source_digest("study", "domains", "report"), renderer_version())
    folder, made_from = finished.folder, f"report {finished.digest} {code}"
    if not folder.holds_report(made_from):
        report = make()
        folder.reserve(report.names)
        write_page(folder.path, report.page, report.files)
        folder.note_report(report.names, made_from)


def json_text(records: Iterable[object]) -> str:
    return json.dumps(list(records), indent=1, allow_nan=False) + "\n"
