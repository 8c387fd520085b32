"""Reads a crate's modules, and finds where the names that each uses are defined."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tokens import group_end, tokenize

Segments = tuple[str, ...]

DEFINERS = {"const", "enum", "fn", "static", "struct", "trait", "type", "union"}


@dataclass(eq=False)
class Module:
    path: Segments
    parent: "Module | None"
    children: dict[str, "Module"] = field(default_factory=dict)
    defined: set[str] = field(default_factory=set)
    macros: set[str] = field(default_factory=set)
    # What each `use` names, by the name that it binds, and those that end in `*`.
    bound: dict[str, list[Segments]] = field(default_factory=dict)
    globs: list[Segments] = field(default_factory=list)
    # The paths in its code and its private `use`s. A re-export alone depends on nothing.
    used: set[Segments] = field(default_factory=set)
    macros_used: set[str] = field(default_factory=set)

    def walk(self) -> Iterator["Module"]:
        yield self
        for child in self.children.values():
            yield from child.walk()

    def ancestry(self) -> list["Module"]:
        return [self, *(self.parent.ancestry() if self.parent else [])]

    def dependencies(self) -> Iterator[tuple[str, "Module"]]:
        """Each item that it uses, with the module that defines it."""
        for path in sorted(self.used):
            for module, item in self.resolve(path):
                if item:
                    yield item, module
        for name in sorted(self.macros_used):
            yield from [(f"{name}!", module) for module in self.ancestry() if name in module.macros][:1]

    def resolve(self, path: Segments, is_outside: bool = True, depth: int = 0) -> Iterator[tuple["Module", str]]:
        """What a path leads to: an item and its module, or "" and a module. A name can mean one of each.

        With `is_outside`, a first segment that is unknown here belongs to another crate or to a local variable.
        """
        if not path:
            yield self, ""
            return
        name, rest = path[0], path[1:]
        keywords = {"crate": self.ancestry()[-1], "super": self.parent, "self": self}
        start = keywords.get(name) or self.children.get(name)
        if start:
            yield from start.resolve(rest, False, depth)
        # The second test ends `use verify::verify`, and the third two modules that import all of each other.
        if (start and rest) or depth > 8:
            return
        imported = [(*target, *rest) for target in self.bound.get(name, []) if target[:1] != (name,) or start]
        for target in imported:
            yield from self.resolve(target, True, depth + 1)
        if name in self.defined:
            yield self, name
        elif not start and name not in self.bound:
            globs = [glob for glob in self.globs if glob[0] != name]
            sources = [module for glob in globs for module, item in self.resolve(glob, True, depth + 1) if not item]
            found = [each for module in sources for each in module.resolve(path, True, depth + 1)]
            # A name that is nowhere to be seen was defined here by a macro.
            yield from found or ([] if is_outside else [(self, name)])


def read_crate(root: Path) -> Module:
    crate = Module(("crate",), None)
    read_module(crate, tokenize(root.read_text(encoding="utf-8")), root.parent)
    return crate


def read_module(module: Module, tokens: list[str], folder: Path) -> None:
    at = depth = item_start = 0
    while at < len(tokens):
        token, before = tokens[at], tokens[item_start:at]
        if token == "mod":
            at = read_child(module, tokens, at, folder, is_test="cfg ( test )" in " ".join(before))
        elif token == "use" and tokens[at + 1] != "<":
            end = tokens.index(";", at)
            read_use(module, tokens[at + 1 : end], is_reexport="pub" in before)
            at = end + 1
        elif token.isidentifier():
            at = read_path(module, tokens, at, is_top_level=depth == 0)
        else:
            depth += (token == "{") - (token == "}")
            at += 1
        if tokens[at - 1] in ";{}":
            item_start = at


def read_child(parent: Module, tokens: list[str], at: int, folder: Path, is_test: bool) -> int:
    name, is_inline = tokens[at + 1], tokens[at + 2] == "{"
    end = group_end(tokens, at + 2) if is_inline else at + 3
    if not is_test:
        child = parent.children.setdefault(name, Module((*parent.path, name), parent))
        file = folder / f"{name}.rs" if (folder / f"{name}.rs").exists() else folder / name / "mod.rs"
        body = tokens[at + 3 : end - 1] if is_inline else tokenize(file.read_text(encoding="utf-8"))
        read_module(child, body, folder / name)
    return end


def read_use(module: Module, tokens: list[str], is_reexport: bool) -> None:
    for path, name in use_leaves(tokens):
        if name == "*":
            module.globs.append(path)
            continue
        module.bound.setdefault(name, []).append(path)
        if not is_reexport:
            module.used.add(path)


def use_leaves(tokens: list[str]) -> Iterator[tuple[Segments, str]]:
    """Each path of a tree such as `a::{self, b as c, d::*}`, with the name that it binds."""
    prefixes: list[Segments] = [()]
    words: list[str] = []
    for token in [*tokens, ","]:
        if token == "{":
            prefixes.append((*prefixes[-1], *words))
            words = []
        elif token in ",}":
            if words:
                segments = words[:-2] if "as" in words else words
                path = (*prefixes[-1], *(segments[:-1] if segments[-1] in ("self", "*") else segments))
                yield path, path[-1] if words[-1] == "self" else words[-1]
            words = []
            if token == "}":
                prefixes.pop()
        elif token != "::":
            words.append(token)


def read_path(module: Module, tokens: list[str], at: int, is_top_level: bool) -> int:
    end = at + 1
    while tokens[end : end + 1] == ["::"] and tokens[end + 1].isidentifier():
        end += 2
    path, previous, following = tuple(tokens[at:end:2]), tokens[at - 1] if at else "", tokens[end : end + 1]
    if tokens[max(at - 2, 0) : at] == ["macro_rules", "!"]:
        module.macros.add(path[0])
        module.defined.add(path[0])
    elif previous in DEFINERS and len(path) == 1:
        module.defined.update(path if is_top_level else ())
    # A member's name is no path.
    elif previous not in (".", "::") and (len(path) > 1 or following != [":"]):
        module.used.add(path)
        module.macros_used.update(path if following == ["!"] and len(path) == 1 else ())
    return end
