from rivalog.sources.fetch import Page
from rivalog.sources.html.articles import read_article


def test_a_page_without_a_body_tag_is_read():
    markup = b"<!doctype html><title>Polls</title><article><h1>Polls</h1><p>They are here.</p></article>"

    assert read_article(Page("https://a.example/p", body=markup)).text == "They are here."
