// The Interactive Sudoku Solver, from a checkout: node iss.mjs FOLDER list|time SET
// `list` prints the texts of a set's puzzles. `time` proves each unique, and prints the mean CPU time.
import { pathToFileURL } from "node:url";

const [folder, task, set] = process.argv.slice(2);
const library = await import(pathToFileURL(`${folder}/tools/lib/solver_analysis.js`).href);
const puzzles = library.resolvePuzzles([set]);

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function timed() {
  // A short search of each puzzle lets Node compile the solver.
  for (const puzzle of puzzles) {
    library.runSolve(puzzle, { maxSolutions: 2, maxBacktracks: 3000 });
  }
  const answer = [];
  const each = [];
  for (const puzzle of puzzles) {
    const started = cpuSeconds();
    const result = library.runSolve(puzzle, { maxSolutions: 2 });
    each.push(cpuSeconds() - started);
    answer.push(result.status === "unique" ? result.solution : result.status);
  }
  const seconds = Math.exp(each.reduce((sum, time) => sum + Math.log(time), 0) / each.length);
  return { answer, seconds, each };
}

console.log(JSON.stringify(task === "list" ? puzzles.map((puzzle) => puzzle.input) : timed()));
