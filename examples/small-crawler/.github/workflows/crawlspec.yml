name: crawlspec
on: [push, pull_request]
permissions:
  contents: read
jobs:
  compliance:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install
      - run: npx crawlspec run
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: crawlspec-report
          path: crawlspec-runs/latest/report.html
