# Builds the archive on each system. An editor on one can then export with the runtime from another's archive.
name: package

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        # A Linux game needs a C library at least as new as the one that its runtime was built with.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      # So that players need no Visual C++ redistributable.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: ./run package
      - name: Export a new project, and play it
        run: |
          cd target/package/ledge-*/
          ./ledge new ../trial
          ./ledge export ../trial --target web --out ../trial.zip
          ./ledge export ../trial --out ../game
          ../game --headless --ticks 600
      - uses: actions/upload-artifact@v4
        with:
          name: ledge-${{ runner.os }}
          path: target/package/*.tar.gz
          if-no-files-found: error
