# yaml-language-server: $schema=./node_modules/crawlspec/dist/schemas/suite.json
name: incidents
scenarios:
  - name: checkout
    robotsTxt: |
      User-agent: *
      Disallow: /checkout/
    checks:
      by-redirect:
        title: Does not follow a redirect into the checkout
        level: required
        source: RFC 9309 §2.2.2
        never: /checkout/pay
        via: redirect
