# Tests every change on three systems. A tag such as v1.2.3 also builds a release, tries it on each, and publishes it.
name: CI

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  MODULE: github.com/${{ github.repository }}/go

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - if: runner.os != 'Windows'
        run: make test
      # The C tests for Windows run under Wine, in the release job.
      - if: runner.os == 'Windows'
        run: cargo test --locked --workspace

  release:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    # With one version of Rust and of Zig, anyone can build the same bytes.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - name: Check that the tag names this version
        run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: make toolchains PARTS="packages rust go release"
      - run: make release DOWNLOADS="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
      - run: make check-release
      - run: make test-reproducible
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release

  try:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: build/release
      - run: tests/release/native.sh build/release ${{ matrix.target }}

  publish:
    needs: [test, try]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: build/release
      - name: Publish the files
        env:
          GH_TOKEN: ${{ github.token }}
        run: find build/release -maxdepth 1 -type f -exec gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md {} +
      - name: Tag the Go module and the Swift package
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email 'github-actions[bot]@users.noreply.github.com'
          make/release/tag-tree.sh build/release/go "go/$GITHUB_REF_NAME" go
          make/release/tag-tree.sh build/release/swift "swift/$GITHUB_REF_NAME"
          git push origin "go/$GITHUB_REF_NAME" "swift/$GITHUB_REF_NAME"
