// pzprjs as a judge. Each line of input is a request in JSON, and each line of output is its reply.
//   {"texts": [...]}   For each address or pzprv3 board: the rule that it breaks, and how pzprjs saves it.
//   {"script": name}   The boards in pzprjs's own tests of a genre, each with the rule that it breaks.
const path = require("path");
const folder = path.resolve(process.argv[2]);
const pzpr = require(folder);

function judged(text) {
  const puzzle = new pzpr.Puzzle().open(text);
  const board = puzzle.getFileData(pzpr.parser.FILE_PZPR);
  const verdict = puzzle.check(true);
  return { broken: verdict.complete ? null : verdict[0], board, address: puzzle.getURL(pzpr.parser.URL_PZPRV3) };
}

function boardsOf(name) {
  let boards = [];
  global.ui = { debug: { addDebugData: (_, data) => (boards = data.failcheck) } };
  require(path.join(folder, "test", "script", `${pzpr.variety.toPID(name)}.js`));
  return boards.map(([broken, board]) => ({ broken, board }));
}

require("readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const { texts, script } = JSON.parse(line);
    console.log(JSON.stringify(script ? boardsOf(script) : texts.map(judged)));
  });
