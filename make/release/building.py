"""Compiles a release's libraries and commands, with no trace of the folders that they were built in."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from packing import FIXED_SECONDS
from platforms import IOS, MACOS, Command, Platform


def output_of(*command: str) -> str:
    return subprocess.check_output(command, text=True).strip()


def rust_sysroot() -> Path:
    return Path(output_of("rustc", "--print", "sysroot"))


class Builder:
    def __init__(self, work: Path, cargo_dir: Path) -> None:
        self.work = work
        # Link-time optimisation uses one core, and cargo locks its folder. With two folders, two builds run at once.
        self.libraries_dir = cargo_dir / "libraries"
        self.commands_dir = cargo_dir / "commands"
        rust_source = os.environ.get("__CARGO_TESTS_ONLY_SRC_ROOT", rust_sysroot() / "lib/rustlib/src/rust/library")
        # Where two match, the later one counts.
        folders = {
            "kryverify": Path.cwd(),
            "target": cargo_dir.resolve(),
            "cargo": os.environ.get("CARGO_HOME", Path.home() / ".cargo"),
            "rust": rust_source,
        }
        self.rustflags = " ".join(f"--remap-path-prefix={folder}=/{name}" for name, folder in folders.items())
        self.environment = os.environ | {
            "MACOSX_DEPLOYMENT_TARGET": MACOS,
            "IPHONEOS_DEPLOYMENT_TARGET": IOS,
            # A Windows program holds the time at which it was linked.
            "SOURCE_DATE_EPOCH": str(FIXED_SECONDS),
        }

    def library_of(self, platform: Platform) -> Path:
        return self.work / platform.target / "libkryverify.a"

    def path_of(self, command: Command) -> Path:
        name = "kryverify.exe" if "-windows-" in command.target else "kryverify"
        return self.commands_dir / command.target / "release" / name

    def build(self, platforms: list[Platform]) -> None:
        commands = dict.fromkeys(platform.command for platform in platforms if platform.command)
        with ThreadPoolExecutor(1) as beside:
            pending = beside.map(self.build_command, commands)
            try:
                for platform in platforms:
                    self.make("archive", platform)
                list(pending)
            finally:
                beside.shutdown(cancel_futures=True)

    def build_command(self, command: Command) -> None:
        cargo = ["make/cargo-for.sh", command.target, "rustc", "--locked", "--release", "-p", "kryverify-cli"]
        link = ["-Cstrip=symbols", "-Clinker=make/release/zig-cc.sh"]
        if command.runtimes:
            # Otherwise Rust would add its own copies of them.
            link.append("-Clink-self-contained=no")
        # As in .cargo/config.toml, which cargo ignores once RUSTFLAGS is set.
        avx512 = ' --cfg curve25519_dalek_backend="avx512"' if command.target.startswith("x86_64") else ""
        settings = {"CRATES": "std,panic_abort", "RUSTFLAGS": self.rustflags + avx512, "ZIG_TARGET": command.zig}
        subprocess.run(
            [*cargo, "--target-dir", self.commands_dir, "--", *link], env=self.environment | settings, check=True
        )

    def install(self, platform: Platform, prefix: Path) -> None:
        self.make(
            "install",
            platform,
            # Cargo would build the library again if another target has since rebuilt a macro that it uses.
            ASK_CARGO="",
            PREFIX=prefix,
            DESTDIR="",
            LIB="lib",
            LDFLAGS="-s",
            TARGET_CC=f"zig cc -target {platform.zig}" if platform.zig else "",
            TARGET_CLI=self.path_of(platform.command) if platform.command else "",
        )

    def make(self, goal: str, platform: Platform, **variables: str | Path) -> None:
        # A release holds every format, whatever the caller's environment asks of other builds.
        variables |= {"TARGET": platform.target, "FEATURES": "", "HOOKS": "", "OPTIMIZE": ""}
        variables |= {"BUILD": self.work, "CARGO_TARGET_DIR": self.libraries_dir, "RUSTFLAGS": self.rustflags}
        assignments = [f"{name}={value}" for name, value in variables.items()]
        subprocess.run(["make", "--silent", goal, *assignments], env=self.environment | {"MAKEFLAGS": ""}, check=True)
