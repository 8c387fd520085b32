"""The Go package as a module that holds its libraries: a tree to tag, and the same in GOPROXY layout."""

import json
import re
from pathlib import Path

from building import output_of
from packing import write_tree, write_zip
from platforms import Platform

SOURCE = Path("ffi/go")
# Go counts Android as Linux, and iOS as macOS.
EXCEPT = {"linux": " && !android", "darwin": " && !ios"}
PREBUILT = """\
//go:build {any_platform}

package kryverify

/*
{flags}
*/
import "C"
"""


def is_module_path(path: str) -> bool:
    return re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)+(/[\w~-]+(\.[\w~-]+)*)*", path, re.ASCII) is not None


def sources(module: str) -> dict[str, bytes]:
    """The tests are left out, since they read the checkout's vectors."""
    names = output_of("git", "-C", str(SOURCE), "ls-files", ":!*_test.go", ":!internal/cases").splitlines()
    own_path = re.compile(rb'^(module |import "|\t")kryverify(?=["/]|$)', re.MULTILINE)
    return {name: own_path.sub(rb"\g<1>" + module.encode(), (SOURCE / name).read_bytes()) for name in names}


def write(output: Path, module: str, version: str, libraries: dict[Platform, Path], notices: dict[str, bytes]) -> None:
    files, conditions = sources(module) | notices, {}
    for platform, library in libraries.items():
        if platform.go and (name := "_".join(("kryverify", *platform.go))) not in conditions:
            system, processor = platform.go
            conditions[name] = f"{system}{EXCEPT.get(system, '')} && {processor}"
            # `go mod vendor` would drop a folder that holds no Go.
            files[f"lib{name}.a"] = library.read_bytes()
    if not conditions:
        return

    any_platform = " || ".join(f"({condition})" for condition in conditions.values())
    flags = (f"#cgo {to_cgo(condition)} LDFLAGS: -L${{SRCDIR}} -l{name}" for name, condition in conditions.items())
    files["prebuilt.go"] = PREBUILT.format(any_platform=any_platform, flags="\n".join(flags)).encode()
    # On every other platform, the module looks for a library as the checkout's package does.
    files["link.go"] = f"//go:build !({any_platform})\n\n".encode() + files["link.go"]
    write_tree(output / "go", files)

    # A proxy's paths must differ by more than case.
    versions = output / "goproxy" / re.sub("[A-Z]", lambda capital: f"!{capital[0].lower()}", module) / "@v"
    tag = f"v{version}"
    info = json.dumps({"Version": tag}).encode()
    write_tree(versions, {"list": f"{tag}\n".encode(), f"{tag}.info": info, f"{tag}.mod": files["go.mod"]})
    write_zip(versions / f"{tag}.zip", f"{module}@{tag}", files)


def to_cgo(condition: str) -> str:
    return condition.replace(" && ", ",")
