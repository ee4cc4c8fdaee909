name: Audit

on:
  push:
    branches: [main]
  pull_request:
    types: [opened, reopened, synchronize, labeled, unlabeled]

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install "nox[uv]"
      - run: nox -s lint tests

  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install -c constraints.txt ".[pipeline]"
      - uses: ./
        with:
          reproduce: "true"
          against: ${{ github.event.pull_request.base.sha }}
          # A reviewer accepts an intended change by adding this label. A later push needs it added anew.
          accept-drift: ${{ github.event.action == 'labeled' && github.event.label.name == 'drift-accepted' }}
