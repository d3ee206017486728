crawlspec:
  image: node:22
  script:
    - npm install
    - npx crawlspec run
  artifacts:
    when: always
    paths: [crawlspec-runs/latest/report.html]
    reports:
      junit: crawlspec-runs/latest/junit.xml
