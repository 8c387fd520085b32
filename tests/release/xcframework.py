"""Usage: xcframework.py RELEASE

Checks each slice of the XCFramework against its Info.plist, with LLVM's readers of Mach-O.
"""

import hashlib
import plistlib
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

# What llvm-objdump calls the platform, and the oldest version that Package.swift allows.
BUILD_VERSIONS = {
    ("macos", None): ("macos", "11.0"),
    ("ios", None): ("ios", "14.0"),
    ("ios", "simulator"): ("iossimulator", "14.0"),
}


def read(library: Path, *options: str) -> str:
    return subprocess.check_output(["llvm-objdump", "--macho", "--arch=all", *options, library], text=True)


def check_slices(framework: Path) -> None:
    slices = plistlib.loads((framework / "Info.plist").read_bytes())["AvailableLibraries"]
    assert slices
    for entry in slices:
        folder = framework / entry["LibraryIdentifier"]
        library, processors = folder / entry["LibraryPath"], entry["SupportedArchitectures"]
        commands = read(library, "--private-headers")
        assert [name.lower() for name in re.findall(r"MH_MAGIC_64 +(\w+)", commands)] == processors
        expected = BUILD_VERSIONS[entry["SupportedPlatform"], entry.get("SupportedPlatformVariant")]
        assert re.findall(r"platform (\w+)\s+sdk \S+\s+minos (\S+)", commands) == [expected] * len(processors)
        subprocess.run(["tests/release/symbols.sh", "any-apple-system", library], check=True, stdout=subprocess.DEVNULL)

        module = folder / entry["HeadersPath"] / "CKryVerify"
        headers = re.findall(r'header "(.*)"', (module / "module.modulemap").read_text())
        assert headers
        subprocess.run(["cc", "-fsyntax-only", *headers], cwd=module, check=True)
        print(f"test XCFramework, {folder.name} ... ok")


def main(release: Path) -> None:
    packed = release / "KryVerify.xcframework.zip"
    checksum = hashlib.sha256(packed.read_bytes()).hexdigest()
    assert (release / f"{packed.name}.checksum").read_text() == f"{checksum}\n"
    copy = release / "swift" / packed.name
    if copy.exists():
        assert copy.read_bytes() == packed.read_bytes()
    else:
        assert f'checksum: "{checksum}"' in (release / "swift/Package.swift").read_text()
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(packed) as archive:
        archive.extractall(folder)
        check_slices(Path(folder, packed.stem))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
