"""The check must fail on each way to write a cycle, and on nothing else."""

import tempfile
import unittest
from pathlib import Path

from cycles import faults

A_USES_B = "use crate::b::B; pub struct A(B);"


def parties(**files: str) -> list[str]:
    """The first line of each fault of a crate. `a_x` stands for the file a/x.rs."""
    with tempfile.TemporaryDirectory() as folder:
        for name, source in {"lib": "mod a; mod b; pub use a::A; pub use b::*;", **files}.items():
            path = Path(folder, *name.split("_")).with_suffix(".rs")
            path.parent.mkdir(exist_ok=True)
            path.write_text(source)
        return [fault.splitlines()[0].removeprefix("a cycle through ") for fault in faults(Path(folder, "lib.rs"))]


class Cycles(unittest.TestCase):
    def test_each_way_to_name_an_item_closes_a_cycle(self) -> None:
        for way in [
            "use crate::a::A;",
            "use super::{a::{self as other, A as Alias}};",
            "use crate::A;",
            "use crate::a; fn f() { a::A::new(); }",
            "use crate::a::*; fn f(_: A) {}",
            "pub use crate::A; fn f(_: A) {}",
            "fn f() { let _ = 1..super::a::A::LEN; }",
            "fn f<'a>(_: &'a crate::A, _: &'a u8) -> char { '\"' }",
            "macro_rules! m { () => { $crate::A } }",
            "mod inner { use crate::A; }",
        ]:
            with self.subTest(way):
                self.assertEqual(parties(a=A_USES_B, b=f"pub struct B; {way}"), ["a, b"])

    def test_what_is_no_dependency_closes_none(self) -> None:
        for way in [
            "// crate::a::A\n/* use crate::A; */",
            'const TEXT: &str = r#"" crate::a::A"#;',
            "pub use crate::a::A;",
            "use other_crate::a::A;",
            "#[cfg(test)] mod tests { use crate::A; }",
        ]:
            with self.subTest(way):
                self.assertEqual(parties(a=A_USES_B, b=f"pub struct B; {way}"), [])

    def test_a_glob_reexport_is_seen_through(self) -> None:
        self.assertEqual(parties(a="use crate::B; pub struct A;", b="use crate::A; pub struct B;"), ["a, b"])

    def test_a_parent_and_its_child(self) -> None:
        child = "use super::A; pub fn x() {}"
        self.assertEqual(parties(a="mod x; pub use x::x; pub struct A;", a_x=child, b=""), [])
        self.assertEqual(parties(a="mod x; use x::x; pub struct A;", a_x=child, b=""), ["a::self, a::x"])
        with_macro = "macro_rules! m { () => {} } mod x; fn f() { x::x() }"
        self.assertEqual(parties(a=with_macro, a_x="pub fn x() { m!() }", b=""), ["a::self, a::x"])

    def test_two_folders_whose_files_form_no_cycle(self) -> None:
        files = {
            "a_x": "use crate::b::x::X;",
            "a_y": "pub struct Y;",
            "b_x": "pub struct X;",
            "b_y": "use crate::a::y::Y;",
        }
        self.assertEqual(parties(a="mod x; mod y;", b="mod x; mod y;", **files), ["a, b"])

    def test_a_cycle_of_three(self) -> None:
        files = {"b": "use crate::c::C; pub struct B;", "c": "use crate::a::A; pub struct C;"}
        self.assertEqual(parties(lib="mod a; mod b; mod c;", a=A_USES_B, **files), ["a, b, c"])


if __name__ == "__main__":
    unittest.main()
