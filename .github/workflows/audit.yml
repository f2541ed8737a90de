# Advisories appear without any commit of ours, so this also runs by the calendar.
name: audit
on:
  pull_request:
    paths: ["**/package-lock.json"]
  schedule: [{ cron: "17 5 * * 1" }]
  workflow_call:
permissions:
  contents: read
jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci --ignore-scripts --no-audit --no-fund
      - run: node bin/build.js
      - run: node bin/audit.js . bin/sqlite
