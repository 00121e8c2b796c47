# Builds each system's runtime on that system, and then an archive for each system that holds all of them.
name: package

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"
  # So that neither the editor nor a game needs the Visual C++ redistributable.
  CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static

jobs:
  runtime:
    strategy:
      matrix:
        include:
          # A Linux game needs a C library at least as new as the one that its runtime was built with.
          - { system: linux, runner: ubuntu-22.04 }
          - { system: web, runner: ubuntu-22.04 }
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    steps:
      # Every system then builds the same bytes, also of the files that the engine embeds.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: ./run runtime ${{ matrix.system }} runtimes
      - uses: actions/upload-artifact@v4
        with:
          name: runtime-${{ matrix.system }}
          path: runtimes
          if-no-files-found: error

  package:
    needs: runtime
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      # An artifact loses its executable bits, which `./run package` sets again.
      - uses: actions/download-artifact@v4
        with:
          pattern: runtime-*
          merge-multiple: true
          path: runtimes
      - run: ./run package runtimes
      # An export refuses a runtime that was built from another engine than the editor.
      - name: Export a new project for every system from the archive, and play it
        run: |
          mkdir trial && cd trial
          tar -xzf ../target/package/ledge-*.tar.gz --strip-components 1
          ./ledge new game
          for system in windows linux macos web; do
            ./ledge export game --target "$system" --out "$system.zip"
          done
          ./ledge export game --out played
          if [ "$RUNNER_OS" = macOS ]; then
            plutil -lint played.app/Contents/Info.plist
            codesign --force --sign - played.app
            codesign --verify --strict played.app
            played.app/Contents/MacOS/game --headless --ticks 600
          else
            ./played --headless --ticks 600
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ledge-${{ runner.os }}
          path: target/package/*.tar.gz
          if-no-files-found: error
