"""What a release holds of other people's code: their licences, and a CycloneDX bill of materials."""

import json
import os
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from building import output_of, rust_sysroot
from platforms import Platform

# What Zig links into a command or a shared library: its licence, and the text's path from Zig's lib folder.
RUNTIMES = {
    "zig-runtime": ("MIT", "../LICENSE"),
    "musl": ("MIT", "libc/musl/COPYRIGHT"),
    "mingw-w64": ("ZPL-2.1", "libc/mingw/COPYING"),
    "libunwind": ("Apache-2.0 WITH LLVM-exception", "libunwind/LICENSE.TXT"),
}
LIBRARY, COMMAND = "kryverify-ffi", "kryverify-cli"


@dataclass(frozen=True, order=True)
class Component:
    name: str
    version: str
    licence: str
    # The files that hold its licence. Our own crates have none, and Rust's library has a page to itself.
    texts: tuple[Path, ...] = ()
    # A published crate's SHA-256.
    checksum: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


# Each component, and those that it uses directly.
Graph = dict[Component, set[Component]]


def locked_crates() -> dict[tuple[str, str], Component]:
    locked = tomllib.loads(Path("Cargo.lock").read_text())["package"]
    checksums = {(crate["name"], crate["version"]): crate.get("checksum", "") for crate in locked}
    metadata = output_of(os.environ.get("CARGO", "cargo"), "metadata", "--locked", "--format-version=1")
    crates = {}
    for crate in json.loads(metadata)["packages"]:
        key = crate["name"], crate["version"]
        files = sorted(Path(crate["manifest_path"]).parent.iterdir())
        texts = tuple(file for file in files if re.match("(UN)?LICEN[CS]E|COPY(ING|RIGHT)|NOTICE", file.name.upper()))
        # Old crates write "MIT/Apache-2.0".
        crates[key] = Component(*key, (crate["license"] or "").replace("/", " OR "), texts, checksums[key])
    return crates


def zig_runtimes() -> dict[str, Component]:
    """They are copies that Zig keeps, so they go by its version."""
    zig = dict(re.findall(r'\.(\w+) = "(.*)"', output_of("zig", "env")))
    return {
        name: Component(name, f"zig-{zig['version']}", licence, (Path(zig["lib_dir"], text),))
        for name, (licence, text) in RUNTIMES.items()
    }


def survey(platforms: list[Platform]) -> Graph:
    """All that is linked into these platforms' files. It also fails for a target that Rust cannot build here."""
    graph: Graph = {}
    crates = locked_crates()
    rust = Component("rust-standard-library", output_of("rustc", "--version").split()[1], "MIT OR Apache-2.0")

    def add(package: str, target: str, runtimes: list[Component]) -> None:
        options = ["--locked", "--edges=normal,no-proc-macro", "--prefix=depth", "--package", package]
        tree = output_of("make/cargo-for.sh", target, "tree", *options)
        path: list[Component] = []
        for depth, name, version in re.findall(r"^(\d+)(\S+) v(\S+)", tree, re.MULTILINE):
            path[int(depth) :] = [crates[name, version]]
            graph.setdefault(path[-1], set())
            if len(path) > 1:
                graph[path[-2]].add(path[-1])
        for runtime in (rust, *runtimes):
            graph.setdefault(runtime, set())
            graph[path[0]].add(runtime)

    for platform in platforms:
        add(LIBRARY, platform.target, [])
    for command in {platform.command for platform in platforms if platform.command}:
        runtimes = zig_runtimes()
        add(COMMAND, command.target, [runtimes[name] for name in ("zig-runtime", *command.runtimes)])
    return graph


def licences(graph: Graph) -> dict[str, bytes]:
    """Each text stands once, under all the components that carry it."""
    carriers: dict[str, list[Component]] = {}
    for component in sorted(graph):
        if component.checksum and not component.texts:
            raise SystemExit(f"error: the crate {component} has no licence file to pass on")
        for file in component.texts:
            carriers.setdefault(file.read_text(encoding="utf-8").strip(), []).append(component)
    page = "This release holds code from the projects below. For Rust's standard library, see RUST-LICENSES.html.\n"
    for text, components in carriers.items():
        names = "".join(f"{component} ({component.licence})\n" for component in components)
        page += f"\n{'=' * 80}\n{names}{'=' * 80}\n\n{text}\n"
    return {
        "LICENSE-APACHE": Path("LICENSE-APACHE").read_bytes(),
        "LICENSE-MIT": Path("LICENSE-MIT").read_bytes(),
        "THIRD-PARTY-LICENSES.txt": page.encode(),
        "RUST-LICENSES.html": (rust_sysroot() / "share/doc/rust/COPYRIGHT-library.html").read_bytes(),
    }


def bill_of_materials(graph: Graph, version: str) -> bytes:
    def describe(component: Component) -> dict[str, object]:
        description: dict[str, object] = {
            "type": "application" if component.name == COMMAND else "library",
            "bom-ref": str(component),
            "name": component.name,
            "version": component.version,
            "licenses": [{"expression": component.licence}],
        }
        if component.checksum:
            description["purl"] = f"pkg:cargo/{component.name}@{component.version.replace('+', '%2B')}"
            description["hashes"] = [{"alg": "SHA-256", "content": component.checksum}]
        return description

    release = Component("libkryverify", version, "MIT OR Apache-2.0")
    uses = graph | {release: {component for component in graph if component.name in (LIBRARY, COMMAND)}}
    bill = {
        "bomFormat": "CycloneDX",
        "specVersion": "1.5",
        "version": 1,
        "metadata": {"component": describe(release)},
        "components": [describe(component) for component in sorted(graph)],
        "dependencies": [{"ref": str(user), "dependsOn": sorted(map(str, uses[user]))} for user in sorted(uses)],
    }
    return f"{json.dumps(bill, indent=2)}\n".encode()
