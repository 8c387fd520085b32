"""The platforms of a release, and what is built for each."""

from dataclasses import dataclass

# The oldest systems, as in Package.swift.
MACOS, IOS = "11.0", "14.0"


@dataclass(frozen=True)
class Command:
    """A build of `kryverify`."""

    target: str
    zig: str
    # What Zig links into it, as keys of notices.RUNTIMES.
    runtimes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Platform:
    """Each has a static library. The other fields say what else it has, or where else that library goes."""

    target: str
    # Zig's name for the platform, with which the shared library is linked.
    zig: str | None = None
    command: Command | None = None
    # GOOS and GOARCH.
    go: tuple[str, str] | None = None
    # The system and its variant, in an XCFramework.
    apple: tuple[str, ...] | None = None

    @property
    def is_windows(self) -> bool:
        return "-windows-" in self.target

    @property
    def has_package(self) -> bool:
        """An iOS app takes the XCFramework."""
        return self.apple is None or self.apple == ("macos",)


# A command that is linked statically with musl runs under glibc too.
LINUX_X86 = Command("x86_64-unknown-linux-musl", "x86_64-linux-musl", ("musl", "libunwind"))
LINUX_ARM = Command("aarch64-unknown-linux-musl", "aarch64-linux-musl", ("musl", "libunwind"))
MACOS_X86 = Command("x86_64-apple-darwin", f"x86_64-macos.{MACOS}")
MACOS_ARM = Command("aarch64-apple-darwin", f"aarch64-macos.{MACOS}")
# Of Rust's Windows targets, gnullvm is the one that is made for LLVM's linker and runtime, which Zig has.
WINDOWS = Command("x86_64-pc-windows-gnullvm", "x86_64-windows-gnu", ("mingw-w64", "libunwind"))

# Go cannot tell glibc from musl. Either library links with both, and the module takes the first.
HOSTS = [
    Platform("x86_64-unknown-linux-gnu", "x86_64-linux-gnu.2.17", LINUX_X86, go=("linux", "amd64")),
    Platform("x86_64-unknown-linux-musl", LINUX_X86.zig, LINUX_X86, go=("linux", "amd64")),
    Platform("aarch64-unknown-linux-gnu", "aarch64-linux-gnu.2.17", LINUX_ARM, go=("linux", "arm64")),
    Platform("aarch64-unknown-linux-musl", LINUX_ARM.zig, LINUX_ARM, go=("linux", "arm64")),
    Platform("x86_64-pc-windows-gnu", WINDOWS.zig, WINDOWS, go=("windows", "amd64")),
    Platform("x86_64-pc-windows-msvc", command=WINDOWS),
    Platform("aarch64-linux-android", go=("android", "arm64")),
    Platform("aarch64-apple-darwin", MACOS_ARM.zig, MACOS_ARM, go=("darwin", "arm64"), apple=("macos",)),
    Platform("x86_64-apple-darwin", MACOS_X86.zig, MACOS_X86, go=("darwin", "amd64"), apple=("macos",)),
    Platform("aarch64-apple-ios", apple=("ios",)),
    Platform("aarch64-apple-ios-sim", apple=("ios", "simulator")),
    Platform("x86_64-apple-ios", apple=("ios", "simulator")),
]


def choose(targets: list[str]) -> list[Platform]:
    """In the table's order. A target that it lacks, such as a firmware's, gets only the static library."""
    known = [platform for platform in HOSTS if platform.target in targets]
    return known + [Platform(target) for target in sorted(set(targets) - {platform.target for platform in HOSTS})]
