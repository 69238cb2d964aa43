# A tag such as v1.2.0 drafts a release, with an archive for each system and their checksums.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Linux builds in a Debian 12 container, so that the program does not need the runner's newer C library.
          - { runner: ubuntu-24.04, container: "rust:bookworm", target: x86_64-unknown-linux-gnu, runs: true }
          - { runner: ubuntu-24.04-arm, container: "rust:bookworm", target: aarch64-unknown-linux-gnu, runs: true }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, runs: true }
          - { runner: macos-latest, target: aarch64-apple-darwin, runs: true }
          - { runner: macos-latest, target: x86_64-apple-darwin, runs: false }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --no-self-update --target ${{ matrix.target }} && rustup default stable
      - name: Check that the tag names this version
        run: test "v$(cargo pkgid --package dyad | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
      - run: sh scripts/release.sh ${{ matrix.target }}
      - name: Count the bench's nodes
        if: matrix.runs
        run: target/${{ matrix.target }}/release/dyad bench | tail -n 1 | cut -d ' ' -f 1 | tee target/dist/bench-${{ matrix.target }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          if-no-files-found: error
          path: |
            target/dist/dyad-*
            target/dist/bench-*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Check that all systems count the same nodes
        run: test "$(sort -u bench-* | wc -l)" = 1
      - run: sha256sum dyad-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --title "Dyad ${GITHUB_REF_NAME#v}" --notes "See CHANGELOG.md." dyad-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
