name: Rerun on the live data
on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:
permissions:
  contents: read

jobs:
  book:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: make setup
      - run: .venv/bin/hetsim fetch
      - run: make notebooks html  # strict: this fails on a number that differs, or a fall back on the sample
      - run: make variations
      - uses: actions/upload-artifact@v4
        with:
          name: book
          path: _build/html
