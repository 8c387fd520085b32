"""Writes a release. `make release` runs this in the checkout's root, and docs/install.md lists what it holds."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

import go_module
import notices
import swift_package
from building import Builder
from packing import read_tree, write_checksums, write_tar, write_tree, write_zip
from platforms import HOSTS, Platform, choose


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    for folder in ("output", "work", "cargo-dir"):
        parser.add_argument(f"--{folder}", type=Path, required=True)
    for text in ("version", "module", "downloads", "targets", "firmware"):
        parser.add_argument(f"--{text}", required=True)
    return parser.parse_args()


def check(platforms: list[Platform], module: str, downloads: str) -> None:
    if not go_module.is_module_path(module):
        sys.exit(f"error: MODULE={module} is no path that `go get` takes, such as example.com/you/kryverify")
    if downloads and not downloads.startswith("https://"):
        sys.exit(f"error: SwiftPM downloads only over https, so DOWNLOADS cannot be {downloads}")
    linked = [platform.target for platform in platforms if platform.zig or platform.command]
    if linked and not shutil.which("zig"):
        sys.exit(f"error: Zig is needed for {', '.join(linked)}. Put it on PATH, or on Debian run: make toolchains")


def write_package(output: Path, builder: Builder, platform: Platform, version: str, papers: dict[str, bytes]) -> None:
    tree = builder.work / f"kryverify-{version}-{platform.target}"
    shutil.rmtree(tree, ignore_errors=True)
    builder.install(platform, tree)
    write_tree(tree / "share/doc/kryverify", papers)
    if platform.is_windows:
        write_zip(output / f"{tree.name}.zip", tree.name, read_tree(tree))
    else:
        write_tar(output / f"{tree.name}.tar.gz", tree)


def main() -> None:
    asked = parse_arguments()
    platforms = choose(asked.targets.split() or [platform.target for platform in HOSTS] + asked.firmware.split())
    check(platforms, asked.module, asked.downloads)
    # This is quick, and comes first so that a missing target stops the release before the long builds.
    graph = notices.survey(platforms)
    licences = notices.licences(graph)

    shutil.rmtree(asked.output, ignore_errors=True)
    builder = Builder(asked.work, asked.cargo_dir)
    builder.build(platforms)

    bill = {f"kryverify-{asked.version}.cdx.json": notices.bill_of_materials(graph, asked.version)}
    write_tree(asked.output, licences | bill)
    for platform in platforms:
        if platform.has_package:
            write_package(asked.output, builder, platform, asked.version, licences)
    libraries = {platform: builder.library_of(platform) for platform in platforms}
    go_module.write(asked.output, asked.module, asked.version, libraries, licences)
    swift_package.write(asked.output, asked.downloads, libraries, licences)
    write_checksums(asked.output)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(f"error: the release stopped at: {' '.join(map(str, failure.cmd))}")
