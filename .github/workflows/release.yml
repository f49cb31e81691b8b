# Builds a release's files for each system, and keeps them as the run's artifacts. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu, since what is built there also runs on later ones.
        system: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      # A build's checksum is of its sources, so their line ends must be the same everywhere.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown
      - run: rustup default 1.95
      - name: Build the command, the wheel and the libraries, and try them outside the checkout
        run: cargo xtask dist
      - uses: actions/upload-artifact@v7
        with:
          name: tightrope-${{ matrix.system }}
          path: target/dist/*
          if-no-files-found: error
