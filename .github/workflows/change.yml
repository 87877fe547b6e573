name: Change

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: change-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: ./run test
      - if: ${{ !cancelled() }}
        run: ./run lint

  fuzz:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 30
    permissions:
      contents: read
      security-events: write
    steps:
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - name: Fuzz every solver
        run: >-
          ./run fuzz --time 2m --seed "$GITHUB_RUN_ID"
          --junit reports/junit.xml --sarif reports/refute.sarif --html reports/report.html
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: findings
          path: |
            reports/
            regressions/
      # A pull request from a fork has no right to upload, and a private repository may lack code
      # scanning.
      - if: ${{ !cancelled() && hashFiles('reports/refute.sarif') != '' }}
        continue-on-error: true
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: reports/refute.sarif
          category: refute
