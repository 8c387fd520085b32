"""Usage: cycles.py LIB.rs...

Fails if the imports of a crate form a cycle. In each module, the parties are the module's own file and each of its
children, with all that lies below that child. One depends on another if it names an item that the other defines,
through any number of re-exports. Modules under `#[cfg(test)]` do not count.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from modules import Module, Segments, read_crate

# For each party, those that it depends on, with the uses that make it so.
Graph = dict[Segments, dict[Segments, list[str]]]


def graph_of(crate: Module) -> Graph:
    """Each use joins the two parties at which the modules' paths fork. A module's own file is its child `self`."""
    graph: Graph = {}
    for user in crate.walk():
        for item, owner in user.dependencies():
            if user is not owner:
                user_path, owner_path = (*user.path, "self"), (*owner.path, "self")
                fork = next(at for at, (one, other) in enumerate(zip(user_path, owner_path)) if one != other)
                uses = graph.setdefault(user_path[: fork + 1], {}).setdefault(owner_path[: fork + 1], [])
                uses.append(f"{name(user.path)} uses {name((*owner.path, item))}")
    return graph


def name(path: Segments) -> str:
    return "::".join(path[1:]) or "crate"


def reachable(graph: Graph, start: Segments) -> set[Segments]:
    found: set[Segments] = set()
    waiting = [start]
    while waiting:
        new = graph.get(waiting.pop(), {}).keys() - found
        found |= new
        waiting += new
    return found


def cycles(graph: Graph) -> Iterator[list[Segments]]:
    """The sets of parties of which each leads to every other."""
    reach = {party: reachable(graph, party) for party in graph}
    for party in sorted(graph):
        members = sorted(other for other in reach[party] if party in reach.get(other, ()))
        if members[:1] == [party]:
            yield members


def describe(graph: Graph, members: list[Segments]) -> str:
    lines = [f"a cycle through {', '.join(map(name, members))}"]
    for party in members:
        for other in members:
            if uses := sorted(set(graph[party].get(other, []))):
                lines.append(f"    {uses[0]}" + (f", and {len(uses) - 1} more" if uses[1:] else ""))
    return "\n".join(lines)


def faults(root: Path) -> list[str]:
    graph = graph_of(read_crate(root))
    return [describe(graph, members) for members in cycles(graph)]


if __name__ == "__main__":
    found = [f"{root}: {fault}" for root in sys.argv[1:] for fault in faults(Path(root))]
    sys.exit("\n".join(found) or None)
