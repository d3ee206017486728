# yaml-language-server: $schema=./node_modules/crawlspec/dist/schemas/config.json
profiles:
  small-crawler:
    command: [node, main.js, "{urls}"]
    token: SmallBot

suites: [incidents.yaml]

defaults:
  suite: [robots-txt, incidents]
  baseline: crawlspec.baseline.yaml
  format: junit
  out: crawlspec-runs/latest
