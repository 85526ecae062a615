"""Who may ask the explorer, and how much."""


def test_an_empty_home_says_what_to_do(graph, page, server):
    page.context.clear_cookies()
    page.goto(server.url)
    assert page.url == f"{server.address}/"
    assert "verbgraph demo" in page.inner_text("main")
