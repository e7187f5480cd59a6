"""Every solution of an exported file, by another solver, as that solver would print it.

Those that optimise give the cheapest first.
"""

import re

import highspy
from ortools.sat.python import cp_model
from pysat.examples.rc2 import RC2
from pysat.formula import CNF, WCNF
from pysat.solvers import Solver

from tests.support.plain_cover import covers


def of_dimacs(path):
    with Solver(name="minisat22", bootstrap_with=CNF(from_file=path).clauses) as solver:
        while solver.solve():
            answer = _shown(path, solver.get_model())
            yield f"s SATISFIABLE\nv {' '.join(map(str, answer))} 0\n"
            solver.add_clause([-literal for literal in answer])


def of_wcnf(path):
    with RC2(WCNF(from_file=path)) as solver:
        while (literals := solver.compute()) is not None:
            answer = _shown(path, literals)
            yield f"o {solver.cost}\ns OPTIMUM FOUND\nv {' '.join(map(str, answer))} 0\n"
            if not answer:
                return
            solver.add_clause([-literal for literal in answer])


def of_cpsat(path):
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    assert model.proto.parse_text_format(path.read_text())
    solver.parameters.num_workers = 1
    named = [index for index, variable in enumerate(model.proto.variables) if variable.name]
    answers = [model.get_bool_var_from_proto_index(index) for index in named]
    while solver.solve(model) == cp_model.OPTIMAL:
        yield str(solver.response_proto)
        model.add_bool_or([~each if solver.value(each) else each for each in answers])


def of_lp(path):
    highs = highspy.Highs()
    highs.silent()
    highs.setOptionValue("threads", 1)
    highs.readModel(str(path))
    comments = " ".join(line for line in path.read_text().splitlines() if line.startswith("\\"))
    columns = [highs.getColByName(name)[1] for name in re.findall(r"\bx[0-9]+", comments)]
    while True:
        highs.run()
        if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return
        highs.writeSolution(str(path.with_suffix(".sol")), 0)
        yield path.with_suffix(".sol").read_text()
        values = highs.getSolution().col_value
        signs = [-1 if values[column] > 0.5 else 1 for column in columns]
        highs.addRow(1 - signs.count(-1), highspy.kHighsInf, len(columns), columns, signs)


def of_dlx(path):
    heading, *lines = (line.split() for line in path.read_text().splitlines() if not line.startswith("|"))
    split = heading.index("|") if "|" in heading else len(heading)
    primary = dict(map(_with_range, heading[:split]))
    ranges = primary | dict.fromkeys(heading[split + 1 :], (0, 1))
    options = [{word.partition(":")[0]: word.partition(":")[2] or None for word in line} for line in lines]
    # Knuth's programs pass over an option that has no primary item.
    usable = [index for index, option in enumerate(options) if option.keys() & primary.keys()]
    for cover in covers(ranges, [options[index] for index in usable]):
        yield "1:\n" + "".join(" ".join(lines[usable[index]]) + "\n" for index in cover)


def _with_range(word):
    """An item is `name`, `times|name` or `fewest:most|name`."""
    bounds, _, name = word.rpartition("|")
    numbers = [int(number) for number in (bounds or "1").split(":")]
    return name, (numbers[0], numbers[-1])


def _shown(path, literals):
    variables = re.search("^c p show (.*)0$", path.read_text(), re.MULTILINE)[1].split()
    true = set(literals)
    return [variable if variable in true else -variable for variable in map(int, variables)]
