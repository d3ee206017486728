"""The smallest spider that follows links: all else is Scrapy's own behaviour."""

import scrapy
from scrapy.http import TextResponse
from scrapy.linkextractors import IGNORED_EXTENSIONS, LinkExtractor


def listed(text):
    return text.split(",") if text else []


class Spider(scrapy.Spider):
    name = "crawlspec"

    def __init__(self, urlfile, allow=(), deny=(), domains="", deny_domains="", deny_extensions="", **kwargs):
        super().__init__(**kwargs)
        with open(urlfile, encoding="utf-8") as urls:
            self.start_urls = urls.read().split()
        self.allowed_domains = listed(domains)
        self.extractor = LinkExtractor(
            allow=allow,
            deny=deny,
            deny_domains=listed(deny_domains),
            deny_extensions=[*IGNORED_EXTENSIONS, *(ext[1:].lower() for ext in listed(deny_extensions))],
        )

    def parse(self, response):
        if not isinstance(response, TextResponse):
            return
        yield {"url": response.url, "text": response.text[:10_000]}
        for link in self.extractor.extract_links(response):
            yield scrapy.Request(link.url)
