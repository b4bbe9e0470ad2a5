"""The file that a campaign's results stream to: JSON lines, described in docs/formats.md."""

import hashlib
import json
import os
import re
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from ginny64_base.errors import InputError
from ginny64_base.files import StrPath
from ginny64_base.folders import data_folder
from ginny64_base.locks import locked
from ginny64_base.overwrites import claim_output
from harness.campaign.fingerprint import code_fingerprint, file_digest
from harness.campaign.tasks import CampaignError

FORMAT = "ginny64-campaign"
VERSION = 2
LINE_LIMIT = 16_000_000
KEEP_UNFINISHED_SECONDS = 30 * 24 * 3600

_ENTRY = re.compile(rb'\{"task":(\d{1,18}),"crc":"[0-9a-f]{8}","result":(.*)\}\n')
_FINISHED = b'{"finished":true}\n'
_FILE_NOTE = b'{"digest":'
_LOCK_SECONDS = 1  # for the workers of a run that was killed to let go


class Journal:
    """An open journal. `earlier()` must be read to its end before anything is added.

    Results that are worth keeping stay in their file until the new ones, in FILE.partial, are whole.
    """

    def __init__(self, path: Path, header: Mapping[str, Any], keep: bool) -> None:
        self._path = self._target = path
        self._header = _line(header)
        self._total: int = header["tasks"]
        self._keep = keep
        self._noted: set[bytes] = set()
        self._open = ExitStack()

    def begin(self, fresh: bool) -> None:
        """Take the file for ourselves, and start it again unless it holds this campaign, unfinished."""
        draft = Path(f"{self._target.resolve()}.partial")
        for path in (self._target, draft):
            if path.exists() and not path.is_file():
                raise CampaignError(f"cannot keep results in {path}: it is not an ordinary file")
        try:
            self._open.enter_context(locked(self._target, _LOCK_SECONDS))
            resumed = next(
                (path for path in (draft, self._target) if not fresh and self._resumes(path)), None
            )
            holds_results = self._keep and self._check_replaceable(self._target, fresh or resumed is not None)
            if resumed == draft or (holds_results and not resumed):
                claim_output(draft, "--results")
                self._check_replaceable(draft, fresh or resumed is not None)
                self._path = draft
            self._file = self._open.enter_context(self._path.open("a+b" if resumed else "w+b"))
        except OSError as error:
            raise CampaignError(f"cannot write {self._path}: {error.strerror}") from None
        except InputError as error:
            raise CampaignError(str(error)) from None
        if not resumed:
            self._write(self._header)

    def earlier(self) -> Iterator[tuple[int, str]]:
        """The results that the file holds. It is cut off at the first torn or damaged line."""
        end = self._file.seek(len(self._header))
        while line := self._file.readline(LINE_LIMIT):
            if _noted_file(line):
                self._noted.add(line)
            elif entry := self._parse(line):
                yield entry
            else:
                break
            end += len(line)
        self._file.truncate(end)
        self._file.seek(end)

    def add(self, number: int, result: str) -> None:
        self._write(_entry(number, result.encode()))

    def note_files(self, digests: Mapping[str, str]) -> None:
        """Record files that the results to come depend on. Those on other machines cannot be checked here."""
        for path, digest in digests.items():
            line = _line({"digest": digest, "file": path})
            if line not in self._noted and Path(path).exists():
                self._noted.add(line)
                self._write(line)

    def finish(self) -> None:
        """Record that the campaign is over, so that it is never resumed."""
        self._write(_FINISHED)
        try:
            if self._path != self._target:
                os.fsync(self._file.fileno())
            self._file.close()
            if not self._keep:
                self._path.unlink(missing_ok=True)
            elif self._path != self._target:
                self._path.replace(self._target.resolve())
        except OSError as error:
            raise CampaignError(f"cannot write {self._target}: {error.strerror}") from None
        self.close()

    def close(self) -> None:
        with suppress(OSError):  # a full disk has been reported by _write
            self._open.close()

    def _parse(self, line: bytes) -> tuple[int, str] | None:
        match = _ENTRY.fullmatch(line)
        if not match or int(match[1]) >= self._total or line != _entry(int(match[1]), match[2]):
            return None
        if not line.isascii() or _load_object(match[2]) is None:
            return None
        return int(match[1]), match[2].decode()

    def _resumes(self, path: Path) -> bool:
        return _first_line(path) == self._header and not _is_finished(path) and not _changed_file(path)

    def _check_replaceable(self, path: Path, whatever_it_holds: bool) -> bool:
        """Refuse a file that this run may not replace. Returns whether it holds anything."""
        first = _first_line(path)
        if first != self._header and self._header.startswith(first):  # empty, or torn in its first line
            return False
        header = _load_object(first) or {}
        if header.get("format") != FORMAT:
            raise CampaignError(f"{path} exists and is not a file of results: name another")
        if header.get("version") not in range(1, VERSION + 1):
            raise CampaignError(f"{path} was written by a newer version of ginny64: name another file")
        if whatever_it_holds:
            return True
        ours = json.loads(self._header)
        if first != self._header and header == ours:
            whose = "this campaign, but was saved again with other line endings or a byte order mark"
        elif first != self._header:
            aside = {"code": None, "version": None}
            same = header | aside == ours | aside
            whose = "this campaign as other code ran it" if same else "another campaign or game file"
        elif changed := _changed_file(path):
            whose = f"this campaign from before {changed} changed"
        else:
            return True
        raise CampaignError(f"{path} holds results of {whose}: name another file, or add --fresh")

    def _write(self, line: bytes) -> None:
        try:
            self._file.write(line)
            self._file.flush()
        except OSError as error:
            raise CampaignError(f"cannot write {self._path}: {error.strerror}") from None


def open_journal(
    path: StrPath | None, identity: Mapping[str, Any], total: int, fresh: bool
) -> Journal | None:
    """The journal at `path`, or else one in the data folder that is named after the campaign.

    None means that the data folder has none to give, being read-only or in use by the same campaign.
    """
    header = {"format": FORMAT, "version": VERSION, "campaign": identity, "tasks": total}
    header["code"] = code_fingerprint()
    if path is not None:
        return _begin(Journal(Path(path), header, keep=True), fresh)
    folder = data_folder() / "campaigns"
    name = hashlib.sha256(_line(header)).hexdigest()[:24]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _remove_abandoned(folder)
        return _begin(Journal(folder / f"{name}.jsonl", header, keep=False), fresh)
    except (OSError, CampaignError):
        return None


def _begin(journal: Journal, fresh: bool) -> Journal:
    try:
        journal.begin(fresh)
    except BaseException:
        journal.close()
        raise
    return journal


def _remove_abandoned(folder: Path) -> None:
    for path in (*folder.glob("*.jsonl"), *folder.glob(".*.lock")):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > KEEP_UNFINISHED_SECONDS:
                path.unlink()


def _first_line(path: Path) -> bytes:
    if not path.exists():
        return b""
    with path.open("rb") as file:
        return file.readline(LINE_LIMIT)


def _is_finished(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(-len(_FINISHED), os.SEEK_END)
        return file.read() == _FINISHED


def _changed_file(path: Path) -> str | None:
    """A file that the journal's tasks read, and that is no longer as it was."""
    with path.open("rb") as file:
        while line := file.readline(LINE_LIMIT):
            if (noted := _noted_file(line)) and file_digest(noted[0]) != noted[1]:
                return noted[0]
    return None


def _noted_file(line: bytes) -> tuple[str, object] | None:
    note = _load_object(line) if line.startswith(_FILE_NOTE) and line.endswith(b"\n") else None
    return (note["file"], note["digest"]) if note and isinstance(note.get("file"), str) else None


def _line(header: Mapping[str, Any]) -> bytes:
    return json.dumps(header, separators=(",", ":"), sort_keys=True).encode() + b"\n"


def _entry(number: int, result: bytes) -> bytes:
    crc = zlib.crc32(b"%d %s" % (number, result))
    return b'{"task":%d,"crc":"%08x","result":%s}\n' % (number, crc, result)


def _load_object(text: bytes) -> dict[str, Any] | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
