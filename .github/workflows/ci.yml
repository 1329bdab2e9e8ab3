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
    runs-on: ubuntu-latest
    # In Debian, because the tests drive its Chromium and GRhino packages.
    container: rust:bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  package:
    name: Package, on the oldest supported Rust
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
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
          # An older Ubuntu, so that the binary needs only an older glibc.
          - { os: ubuntu-22.04, platform: linux-x86_64, program: antumbra }
          - { os: ubuntu-22.04-arm, platform: linux-aarch64, program: antumbra }
          - { os: macos-latest, platform: macos-aarch64, program: antumbra }
          - { os: windows-latest, platform: windows-x86_64, program: antumbra.exe }
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      NAME: antumbra-${{ matrix.platform }}
      PROGRAM: target/release/${{ matrix.program }}
    steps:
      # Text files are compiled into the binary and compared in tests.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: cargo test --locked
      - run: cargo build --locked --release
      - name: Record the signature
        run: |
          "$PROGRAM" bench | grep '^signature: ' > "$NAME.signature"
      - name: Pack
        run: |
          mkdir "$NAME"
          cp -R "$PROGRAM" README.md LICENSE-APACHE LICENSE-MIT docs "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "$NAME.zip" "$NAME"
          else
            tar czf "$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: ${{ env.NAME }}.*
          if-no-files-found: error

  signature:
    name: The same signature everywhere
    needs: binary
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          grep . ./*.signature
          test "$(sort -u ./*.signature | wc -l)" -eq 1

  release:
    name: Draft a release
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [checks, package, signature]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_REPO: ${{ github.repository }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum -- *.tar.gz *.zip > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*.tar.gz ./*.zip SHA256SUMS
