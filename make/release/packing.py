"""Writes archives that depend only on their files' names and contents, and on which of them are programs."""

import gzip
import hashlib
import stat
import tarfile
import zipfile
from pathlib import Path

# The earliest time that a zip file can hold, in both forms.
FIXED_DATE, FIXED_SECONDS = (1980, 1, 1, 0, 0, 0), 315532800


def write_tree(root: Path, files: dict[str, bytes]) -> None:
    for name, contents in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(contents)


def files_under(root: Path) -> dict[str, Path]:
    return {path.relative_to(root).as_posix(): path for path in sorted(root.rglob("*")) if path.is_file()}


def read_tree(root: Path) -> dict[str, bytes]:
    """A symbolic link becomes a copy."""
    return {name: path.read_bytes() for name, path in files_under(root).items()}


def write_zip(output: Path, folder: str, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(output, "w") as archive:
        for name, contents in sorted(files.items()):
            entry = zipfile.ZipInfo(f"{folder}/{name}", FIXED_DATE)
            entry.external_attr = (stat.S_IFREG | (0o755 if name.startswith("bin/") else 0o644)) << 16
            archive.writestr(entry, contents, zipfile.ZIP_DEFLATED)


def write_tar(output: Path, root: Path) -> None:
    def neutral(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.mode = 0o755 if entry.mode & stat.S_IXUSR else 0o644
        entry.mtime, entry.uid, entry.gid, entry.uname, entry.gname = FIXED_SECONDS, 0, 0, "", ""
        return entry

    with gzip.GzipFile(output, "w", mtime=0) as packed, tarfile.open(fileobj=packed, mode="w") as archive:
        archive.add(root, root.name, filter=neutral)


def sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def write_checksums(root: Path) -> None:
    (root / "SHA256SUMS").write_text("".join(f"{sha256(path)}  {name}\n" for name, path in files_under(root).items()))
