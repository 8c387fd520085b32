"""The XCFramework, and a Swift package that links it."""

import plistlib
import struct
from pathlib import Path

from packing import read_tree, sha256, write_tree, write_zip
from platforms import Platform

FRAMEWORK = "KryVerify.xcframework"
LIBRARY = "libkryverify.a"
SOURCES = Path("ffi/swift/Sources")
# Apple's name, type and subtype for each of Rust's processors.
PROCESSORS = {"aarch64": ("arm64", 0x0100000C, 0), "x86_64": ("x86_64", 0x01000007, 3)}


def c_module() -> dict[str, bytes]:
    """The module map, with its headers beside it."""
    module_map = (SOURCES / "CKryVerify/module.modulemap").read_bytes().replace(b"../../../../include/", b"")
    headers = {name: text for name, text in read_tree(Path("include")).items() if f'"{name}"'.encode() in module_map}
    return {"module.modulemap": module_map} | headers


def universal(libraries: dict[str, bytes]) -> bytes:
    """One file with a library for each processor, laid out as in Apple's <mach-o/fat.h>."""
    if len(libraries) == 1:
        return next(iter(libraries.values()))
    magic, log2_alignment = 0xCAFEBABE, 3
    header, body = struct.pack(">2I", magic, len(libraries)), b""
    start = len(header) + struct.calcsize(">5I") * len(libraries)
    for processor, library in libraries.items():
        body += bytes(-(start + len(body)) % (1 << log2_alignment))
        header += struct.pack(">5I", *PROCESSORS[processor][1:], start + len(body), len(library), log2_alignment)
        body += library
    return header + body


def framework(slices: dict[tuple[str, ...], dict[str, bytes]]) -> dict[str, bytes]:
    files, available = {}, []
    for (system, *variant), libraries in slices.items():
        processors = [PROCESSORS[processor][0] for processor in libraries]
        folder = "-".join([system, "_".join(processors), *variant])
        files[f"{folder}/{LIBRARY}"] = universal(libraries)
        # Xcode copies all frameworks' headers into one folder, where two module maps would collide.
        files |= {f"{folder}/Headers/CKryVerify/{name}": text for name, text in c_module().items()}
        available.append(
            {"LibraryIdentifier": folder, "LibraryPath": LIBRARY, "BinaryPath": LIBRARY, "HeadersPath": "Headers"}
            | {"SupportedPlatform": system, "SupportedArchitectures": processors}
            | ({"SupportedPlatformVariant": variant[0]} if variant else {})
        )
    info = {"AvailableLibraries": available, "CFBundlePackageType": "XFWK", "XCFrameworkFormatVersion": "1.0"}
    return files | {"Info.plist": plistlib.dumps(info)}


def write(output: Path, downloads: str, libraries: dict[Platform, Path], notices: dict[str, bytes]) -> None:
    """`downloads` is the URL of the folder that will hold the zip file. Without one, the package holds a copy."""
    slices: dict[tuple[str, ...], dict[str, bytes]] = {}
    for platform, library in libraries.items():
        if platform.apple:
            slices.setdefault(platform.apple, {})[platform.target.split("-")[0]] = library.read_bytes()
    if not slices:
        return

    packed = output / f"{FRAMEWORK}.zip"
    write_zip(packed, FRAMEWORK, framework(slices) | notices)
    (output / f"{packed.name}.checksum").write_text(f"{sha256(packed)}\n")

    files = {f"Sources/KryVerify/{name}": text for name, text in read_tree(SOURCES / "KryVerify").items()}
    files |= {f"Sources/CKryVerify/{name}": text for name, text in c_module().items()}
    if downloads:
        place = f'url: "{downloads.rstrip("/")}/{packed.name}", checksum: "{sha256(packed)}"'
    else:
        place = f'path: "{packed.name}"'
        files[packed.name] = packed.read_bytes()
    files["Package.swift"] = Path("make/release/Package.swift.in").read_text().replace("@PLACE@", place).encode()
    write_tree(output / "swift", files | notices)
