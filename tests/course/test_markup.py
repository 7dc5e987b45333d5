"""The lessons' texts and the reference pages as HTML."""

import json
import re

import pytest

from svmviz.course.catalogue import about
from svmviz.course.glossary import glossary
from svmviz.course.order import NAMES
from svmviz.course.reference_pages import REFERENCE_PAGES
from svmviz.engine.markup import as_html, sections_of
from svmviz.engine.pages import page_json
from svmviz.scene.notation import CHAPTER, USUAL

# LaTeX that was left as it is, or that came out in a form that browsers do not draw.
MISPRINT = re.compile(r'[\\$⟦]|<mi>&(?:amp;)?</mi>|mathvariant="(?!normal)')


def assert_well_set(html):
    assert MISPRINT.findall(html) == []
    assert re.findall(r'href="(?!\./|https://)[^"]*"', html) == []  # a term that is not defined


@pytest.mark.parametrize("notation", [CHAPTER, USUAL], ids=lambda notation: notation.name)
@pytest.mark.parametrize("lesson", NAMES)
def test_all_of_a_lessons_text_is_set(lesson, notation):
    text = about(lesson).text
    assert text.startswith("## In short\n")  # anything before a heading would be lost
    assert not re.search(r"\\[bB]ig|\\tag", text)  # latex2mathml misplaces these
    for section in sections_of(text, notation):
        assert_well_set(section.title + section.body)


@pytest.mark.parametrize("name", REFERENCE_PAGES)
def test_all_of_a_reference_page_is_set(name):
    assert_well_set(json.loads(page_json(name, None))["body"])


def test_a_text_has_terms_formulas_and_audiences():
    text = (
        "## One\nThe [band](band), $\\mathcal S$, <b>.\n"
        "## Going deeper: two\n$$⟦a¦c⟧$$\n"
        "## Corrections: three\nx"
    )
    one, two, three = sections_of(text, USUAL)
    assert [(part.title, part.audience) for part in (one, two, three)] == [
        ("One", "everyone"),
        ("two", "deeper"),
        ("three", "corrections"),
    ]
    assert '<a data-term="band">band</a>' in one.body
    assert "&#x1D4AE;" in one.body
    assert "&lt;b&gt;" in one.body
    assert 'display="block"><mrow><mi>c</mi>' in two.body


def test_the_glossary_has_every_term_in_both_notations():
    page = json.loads(page_json("symbols", None))["body"].replace("\u00a0", " ")
    for term in glossary().values():
        for notation in (CHAPTER, USUAL):
            if "_" not in (name := notation.say(term.name)):
                assert f"<strong>{name}</strong>" in page


def test_a_logarithm_stands_apart_from_its_neighbours():
    assert 'rspace="0.17em">log</mo>' in as_html(r"$h\log n$", CHAPTER)
