"""Reading back the pictures that we draw."""

from xml.etree import ElementTree


def find(svg, tag):
    """Every element with this tag. Parsing fails unless the picture is well-formed XML."""
    return list(ElementTree.fromstring(svg).iterfind(f".//{{*}}{tag}"))


def texts(svg):
    return [text.text for text in find(svg, "text")]


def is_sealed(svg):
    return "Raked at par" in [title.text for title in find(svg, "title")]
