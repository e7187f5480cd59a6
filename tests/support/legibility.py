"""How large text comes out, on a screen and on paper."""

import math

# Of all the text that is shown, in HTML and in SVG, as its transforms and the screen's zoom leave it.
LEAST_PIXELS = """(() => {
    const sizes = [];
    const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const parent = walker.currentNode.parentElement;
        if (walker.currentNode.data.trim() && parent.getClientRects().length > 0) {
            const { a, b } = parent.getScreenCTM?.() ?? { a: 1, b: 0 };
            let size = Number.parseFloat(getComputedStyle(parent).fontSize) * Math.hypot(a, b);
            for (let outer = parent; outer; outer = outer.parentElement) {
                size *= Number.parseFloat(getComputedStyle(outer).scale) || 1;
            }
            sizes.push(size * visualViewport.scale);
        }
    }
    return Math.min(...sizes);
})()"""


def points_on(page):
    sizes = []

    def note(text, outer, inner, _, size):
        if text.strip():
            sizes.append(size * math.hypot(*outer[:2]) * math.hypot(*inner[:2]))

    page.extract_text(visitor_text=note)
    return sizes
