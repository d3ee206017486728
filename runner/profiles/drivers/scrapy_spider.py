"""The smallest spider that follows links: all else is Scrapy's own behaviour."""

import scrapy
from scrapy.http import TextResponse
from scrapy.linkextractors import LinkExtractor


class Spider(scrapy.Spider):
    name = "crawlspec"

    def __init__(self, urlfile, **kwargs):
        super().__init__(**kwargs)
        with open(urlfile, encoding="utf-8") as urls:
            self.start_urls = urls.read().split()
        self.extractor = LinkExtractor()

    def parse(self, response):
        if not isinstance(response, TextResponse):
            return
        yield {"url": response.url, "text": response.text[:10_000]}
        for link in self.extractor.extract_links(response):
            yield scrapy.Request(link.url)
