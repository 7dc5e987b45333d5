"""The route that serves each page's set-up."""

import http.client
import json

import pytest

from svmviz.engine.pages import page_json


def get(server, path, headers=None):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("GET", f"/page/{path}", headers=headers or {})
    return connection.getresponse()


@pytest.mark.parametrize(
    ("query", "notation", "route"),
    [
        ("", None, None),
        ("?notation=usual", "usual", None),
        ("?route=first-course", None, "first-course"),
    ],
)
def test_a_page_comes_as_json_as_it_was_asked_for(streamlit, query, notation, route):
    response = get(streamlit, f"box{query}")
    assert response.headers["Content-Type"] == "application/json"
    assert json.load(response) == json.loads(page_json("box", notation, route))


def test_a_browser_must_check_its_copy_of_a_page(streamlit):
    headers = get(streamlit, "box").headers
    assert headers["Cache-Control"] == "no-cache"
    held = {"If-None-Match": headers["ETag"]}
    assert [get(streamlit, name, held).status for name in ("box", "hulls")] == [304, 200]


def test_an_unknown_page_notation_or_route_is_refused(streamlit):
    response = get(streamlit, "nowhere")
    assert response.status == 404
    assert "nowhere" in response.read().decode()
    assert get(streamlit, "box?notation=other").status == 400
    assert get(streamlit, "box?route=other").status == 400
