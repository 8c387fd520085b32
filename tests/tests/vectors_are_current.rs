//! The committed cases and samples are what their generator writes.

#[test]
fn no_generated_file_is_stale() {
    for (path, bytes) in kryverify_vectors::suites::files() {
        let committed = std::fs::read(kryverify_tests::project_root().join(&path)).unwrap_or_default();
        assert!(committed == bytes, "{path} is stale: run `make generate`");
    }
}
