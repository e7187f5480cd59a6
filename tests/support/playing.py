"""A player of pencil puzzles' pages, who works from an answer with the mouse and the keys.

Points are (down, across), in cells.
"""

from collections import Counter

from puzzles.pencil.geometry import border, middle

# Where the grid's top left corner is on the screen, and a cell's side.
FRAME = """(() => {
    const { a, e, f } = document.getElementById("grid").getScreenCTM();
    return [e, f, a * 36];
})()"""


class Player:
    """`page` is Playwright's, or has its `evaluate`, `mouse` and `keyboard`."""

    def __init__(self, page):
        self.page = page
        page.wait_for_selector("#grid")
        self.look()

    def look(self):
        self._left, self._top, self._side = self.page.evaluate(FRAME)

    @property
    def status(self):
        return self.page.evaluate("document.getElementById('status').textContent")

    def on_screen(self, point):
        return self._left + point[1] * self._side, self._top + point[0] * self._side

    def tap(self, point, **how):
        self.page.mouse.click(*self.on_screen(point), **how)

    def drag(self, *points):
        """The pointer jumps from each point to the next."""
        mouse = self.page.mouse
        mouse.move(*self.on_screen(points[0]))
        mouse.down()
        for point in points[1:]:
            mouse.move(*self.on_screen(point))
        mouse.up()

    def write(self, cell, text):
        self.tap(middle(cell))
        self.page.keyboard.type(text)

    def play(self, puzzle, answer, playing=None):
        playing = playing or puzzle.genre.answer.playing(puzzle)
        filled = {cell: answer.values[cell] for cell in playing.cells if answer.values[cell] != playing.blank}
        if playing.is_typed:
            self._type(playing, {cell: filled[cell] for cell in sorted(filled, key=_to_and_fro)})
            return
        for cell, value in filled.items():
            things = [each for each in playing.cells[cell] if each != playing.blank]
            for _ in range(things.index(value) + 1):
                self.tap(middle(cell))
        if playing.are_borders:
            lines = [border(a, b) for a, b in playing.lines if answer.values[a] != answer.values[b]]
        elif playing.on_corners:
            lines = answer.edges
        else:
            lines = [(middle(a), middle(b)) for a, b in answer.edges]
        # A drag draws as many lines as it does at its start.
        times = Counter(lines)
        for least in range(1, playing.most + 1):
            for trail in trails([line for line in times if times[line] >= least]):
                self.drag(*trail)

    def _type(self, playing, filled):
        """It clicks on the first cell, and goes on by the arrows."""
        keyboard = self.page.keyboard
        here = next(iter(filled))
        self.tap(middle(here))
        for cell, value in filled.items():
            for axis, keys in enumerate([("ArrowUp", "ArrowDown"), ("ArrowLeft", "ArrowRight")]):
                for _ in range(abs(cell[axis] - here[axis])):
                    keyboard.press(keys[cell[axis] > here[axis]])
            keyboard.type(playing.looks[value].name if value in playing.looks else str(value))
            here = cell


def _to_and_fro(cell):
    return cell[0], -cell[1] if cell[0] % 2 else cell[1]


def trails(lines):
    """The lines, as few walks from bend to bend."""
    left = list(lines)
    while left:
        walk = list(left.pop(0))
        while line := next((line for line in left if walk[-1] in line), None):
            left.remove(line)
            onward = line[line[0] == walk[-1]]
            if onward[0] == walk[-2][0] or onward[1] == walk[-2][1]:
                walk.pop()
            walk.append(onward)
        yield walk
