# Tests, and then publishes the arcade and the lab. In the repository's settings, set Pages' source to GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    # As root on Debian, the test command installs all three browsers itself.
    container:
      image: rust:1.95-bookworm
      options: --init --shm-size 2g
    env:
      CARGO_INCREMENTAL: 0
      CARGO_PROFILE_DEV_DEBUG: false
      TIGHTROPE_TOOLS: /opt/tightrope
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: actions/cache@v6
        with:
          path: /opt/tightrope
          key: tools-bookworm-${{ hashFiles('crates/xtask/src/toolchain.rs') }}
      - name: Test, and leave the tested site in dist/
        # Firefox refuses to run as root in another user's home.
        run: HOME=/root cargo xtask test
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
