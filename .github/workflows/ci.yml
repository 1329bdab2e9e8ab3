name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    # In Debian, because the tests drive its Chromium and GRhino packages.
    container: rust:bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      # For actionlint and a recent Node.js, which Debian lacks.
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: bash .ci/run

  package:
    name: Package, on the oldest supported Rust
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - name: Install the Rust version that Cargo.toml names
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal
          rustup default "$version"
      - run: cargo package --locked --workspace
      - name: Check that each crate is under 10 MB, and carries the licences
        run: |
          for crate in target/package/*.crate; do
            wc -c "$crate"
            test "$(wc -c < "$crate")" -lt 10000000
            test "$(tar tzf "$crate" | grep -Ec '^[^/]+/LICENSE-(APACHE|MIT)$')" -eq 2
          done

  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          # With musl, the binary needs no library of the system's.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-26, target: aarch64-apple-darwin }
          - { os: macos-26-intel, target: x86_64-apple-darwin }
          # .cargo/config.toml links its C runtime statically.
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TRIPLE: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - run: |
          rustup toolchain install stable --profile minimal --no-self-update --target "$TRIPLE"
          rustup default stable
      - run: cargo test --locked --target "$TRIPLE"
      # Its names for the archives are those that Cargo.toml gives to `cargo binstall`.
      - uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: antumbra
          target: ${{ matrix.target }}
          build-tool: cargo
          locked: true
          include: README.md,CHANGELOG.md,CONTRIBUTING.md,LICENSE-APACHE,LICENSE-MIT,docs
          leading-dir: true
          # Nothing is published until every platform has passed.
          dry-run: true
          dry-run-intended: true
      - name: Record the signature
        run: |
          "target/$TRIPLE/release/antumbra" bench | grep '^signature: ' > "antumbra-$TRIPLE.signature"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: antumbra-${{ matrix.target }}.*
          if-no-files-found: error

  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-26, macos-26-intel, windows-2025]
    name: Wheel on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      # The oldest supported Python, since one wheel serves it and all later ones.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          args: --out dist
          manylinux: auto
          rust-toolchain: stable
      - run: |
          pip install dist/*.whl jsonschema numpy pytest
          pytest -q --import-mode=importlib
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: dist/*.whl
          if-no-files-found: error

  signature:
    name: The same signature everywhere
    needs: binary
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          grep . ./*.signature
          test "$(sort -u ./*.signature | wc -l)" -eq 1

  release:
    name: Draft a release
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [checks, package, signature, wheel]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_REPO: ${{ github.repository }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          sha256sum -- *.tar.gz *.zip *.whl > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*.tar.gz ./*.zip ./*.whl SHA256SUMS
