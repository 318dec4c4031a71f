name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, python: "3.11" }
          - { runner: windows-2025, python: "3.12" }
          - { runner: macos-15, python: "3.12" }
    name: ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    steps:
      # Some tests compare files byte for byte, and on Windows git would change their line endings.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          # .ci/run installs from this checkout as a git URL, which needs its history.
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: python packaging/dev.py test
        env:
          PIP_CONSTRAINT: .ci/pins.txt
          # On the checkout's drive, because Qt takes the simulated displays' file without a drive letter.
          TEMP: ${{ runner.temp }}
