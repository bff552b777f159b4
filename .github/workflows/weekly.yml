name: Rerun on the live data
on:
  schedule:  # GitHub stops this after 60 days without activity; book/building.md says how to start it again
    - cron: "17 4 * * 1"
  workflow_dispatch:
permissions:
  contents: read

jobs:
  book:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      - run: make setup
      - run: .venv/bin/hetsim fetch
      - run: make notebooks html  # strict: this fails on a number that differs, or a fall back on the sample
      - run: make variations
      - uses: actions/upload-artifact@v7
        with:
          name: book
          path: _build/html
