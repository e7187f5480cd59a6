"""How large text comes out, on a screen and on paper."""

import math

LEAST_PIXELS = """Math.min(...[...document.querySelectorAll("text")].map((text) => {
    const { a, b } = text.getScreenCTM();
    return text.getAttribute("font-size") * Math.hypot(a, b) * visualViewport.scale;
}))"""


def points_on(page):
    sizes = []

    def note(text, outer, inner, _, size):
        if text.strip():
            sizes.append(size * math.hypot(*outer[:2]) * math.hypot(*inner[:2]))

    page.extract_text(visitor_text=note)
    return sizes
