// pzprjs judges answers. Each line of input has a puzzle, as an address or a pzprv3 board, and answers in
// our JSON. Each line of output has, for each answer, the rule that it breaks and the board with it entered.
const pzpr = require(require("path").resolve(process.argv[2]));

function enter(puzzle, kind, answer) {
  const { board, pid } = puzzle;
  const inset = pid === "kakuro" ? 1 : 0;
  (answer.cells ?? []).forEach((row, r) =>
    row.forEach((value, c) => {
      if (value === null) return;
      const cell = board.getc(2 * (c - inset) + 1, 2 * (r - inset) + 1);
      if (kind === "regions") {
        if (c + 1 < row.length && row[c + 1] !== value) cell.adjborder.right.setQans(1);
        if (r + 1 < board.rows && answer.cells[r + 1][c] !== value) cell.adjborder.bottom.setQans(1);
      } else if (kind === "numbers") {
        if (pid === "kakuro" || cell.qnum < 0) cell.setAnum(value);
      } else if (pid === "tents") {
        if (value) cell.setAnum(2);
      } else {
        cell.setQans(value);
      }
    }),
  );
  const offset = pid === "slither" ? 0 : 1;
  for (const [r, c, lastRow, lastColumn] of answer.lines ?? []) {
    const [down, across] = r === lastRow ? [0, 1] : [1, 0];
    for (let step = 0; step < lastRow - r + lastColumn - c; step++) {
      const side = board.getb(2 * c + offset + across * (2 * step + 1), 2 * r + offset + down * (2 * step + 1));
      side.setLineVal(side.line + 1);
    }
  }
  board.rebuildInfo();
}

function judge(text, kind, answer) {
  const puzzle = new pzpr.Puzzle().open(text);
  enter(puzzle, kind, answer);
  const verdict = puzzle.check(true);
  return { broken: verdict.complete ? null : verdict[0], board: puzzle.getFileData(pzpr.parser.FILE_PZPR) };
}

require("readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const { text, kind, answers } = JSON.parse(line);
    console.log(JSON.stringify(answers.map((answer) => judge(text, kind, answer))));
  });
