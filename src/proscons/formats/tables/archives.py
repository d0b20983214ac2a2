"""The files inside a zip archive, read in place as those of a folder are."""

import zipfile
from pathlib import Path, PurePosixPath
from typing import IO, Any

from proscons.errors import InputError
from proscons.formats.streams import is_visible


class _Member(type(Path())):  # type: ignore[misc]
    archive: zipfile.ZipFile
    entry: zipfile.ZipInfo

    def open(self, *_: Any, **__: Any) -> IO[bytes]:
        try:
            return self.archive.open(self.entry)
        except (RuntimeError, zipfile.BadZipFile) as error:
            # The entry has a password, an unknown compression, or a damaged start.
            raise InputError(f"{self}: cannot be unpacked ({error})", "unpack the archive first") from None

    def is_file(self) -> bool:
        return True

    def is_dir(self) -> bool:
        return False


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not isinstance(path, _Member) and not path.is_dir()


def archive_files(path: Path) -> list[tuple[Path, str]]:
    """Each visible file and its name in the archive, in name order."""
    try:
        archive = zipfile.ZipFile(path)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}", "check the path") from None
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError(f"{path}: the archive is damaged or cut short ({error})", "copy it again") from None
    files: list[tuple[Path, str]] = []
    for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
        if not entry.is_dir() and is_visible(PurePosixPath(entry.filename)):
            member = _Member(path, entry.filename.lstrip("/"))
            member.archive, member.entry = archive, entry
            files.append((member, entry.filename))
    return files
