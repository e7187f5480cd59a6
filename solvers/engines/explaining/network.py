"""A model cut into parts.

The constraints of one reason make one part, with the gates that they read. A few kinds are cut finer, since
all that they entail is more than a person sees at once: a house by its values, a graph by its
nodes, and a reason that spans the puzzle by its constraints.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from operator import neg

from constraints.flat import FlatModel
from constraints.kinds import (
    AllDifferent,
    AnyOf,
    Cardinality,
    Circuit,
    Clause,
    Connected,
    Constraint,
    DisjointPaths,
    Graph,
    Partition,
    Within,
)
from constraints.lowering.integers import IntegerFormula
from puzzles.graphs import components
from solvers.engines.explaining.entailing import Context, Entailing, Shapes, variables_of
from solvers.engines.explaining.graphs import Connection, Regions, Room, SingleLoop
from solvers.engines.explaining.parts import (
    Count,
    Degree,
    Disjunction,
    Gist,
    Implications,
    Part,
    Piece,
    both_ways,
)

# A part is wide if it shares more unknowns than this with others. An integer is one unknown.
_MOST_IN_A_GLANCE = 40


class Network:
    """`reasons` is by the index of the constraint. Those that are `sweeping` span the puzzle.

    The networks of like puzzles are quicker if they share their `shapes`.
    """

    def __init__(
        self,
        model: FlatModel,
        reasons: Mapping[int, Hashable],
        sweeping: Container[Hashable],
        shapes: Shapes | None = None,
    ) -> None:
        self.model, self.reasons = model, reasons
        self.answer_variables = frozenset(model.answer_variables)
        self.marks = both_ways(model.answers) | (self.answer_variables - set(model.answers))
        self.notes = both_ways(self.answer_variables) - self.marks
        self.parts: list[Part] = [
            Count.of(None, Cardinality(tuple(span.variables), 1, 1), Gist.ONLY_VALUE)
            for span in model.spans.values()
        ]
        self._gates: dict[int, Constraint] = {}
        self._bundles: list[list[Piece]] = []
        self._houses: list[tuple[frozenset[int], Piece]] = []
        # Unnamed clauses of two marks, such as that a second bridge needs a first, by their first variable.
        self._ties: dict[int, list[Clause]] = defaultdict(list)
        # The facts that hold whatever the reasons. A step cites one of those sooner than a clue.
        self.constants: set[int] = set()
        self._cut(sweeping)
        self._add_bundles({} if shapes is None else shapes)
        self.has_wide_parts = any(part.is_wide for part in self.parts)
        # The parts that each literal triggers, in order.
        self.watchers: dict[int, dict[Part, None]] = defaultdict(dict)
        self.wide_watchers: dict[int, dict[Part, None]] = defaultdict(dict)
        for part in self.parts:
            watchers = self.wide_watchers if part.is_wide else self.watchers
            for literal in part.triggers:
                watchers[literal][part] = None

    def _cut(self, sweeping: Container[Hashable]) -> None:
        local: dict[Hashable, list[Piece]] = defaultdict(list)
        alone = []
        for index, constraint in enumerate(self.model.constraints):
            reason = self.reasons.get(index)
            gate = gate_of(constraint) if reason is None else 0
            if gate and gate not in self._gates and gate not in self.answer_variables:
                self._gates[gate] = constraint
            elif reason is None or reason in sweeping or self._stands_alone(constraint):
                alone.append(Piece(reason, constraint))
            else:
                local[reason].append(Piece(reason, constraint))
        for piece in alone:
            self._add_alone(piece)
            if piece.reason is None and isinstance(piece.constraint, Clause):
                self._note_unnamed(piece.constraint)
        for pieces in local.values():
            for bundle in self._independent(pieces):
                self._add_local(bundle)

    def _stands_alone(self, constraint: Constraint) -> bool:
        return isinstance(constraint, Graph | AllDifferent) or self._is_house(constraint)

    def _is_house(self, count: Constraint) -> bool:
        """Whether it says that some integers have one value at most once."""
        if not isinstance(count, Cardinality) or count.high != 1:
            return False
        values = set()
        for literal in count.literals:
            if literal < 0 or (span := self.model.span_with(literal)) is None:
                return False
            values.add(span.value_of(literal))
        return len(values) == 1

    def _note_unnamed(self, clause: Clause) -> None:
        literals = clause.literals
        if len(literals) == 1:
            self.constants.update(literals)
        elif len(literals) == 2 and self.marks.issuperset(literals):
            self._ties[abs(literals[0])].append(clause)

    def _add_local(self, pieces: list[Piece]) -> None:
        ties = self._ties_among(self._variables(pieces)) if self._ties else []
        definitions = self._definitions(pieces)
        # A count of gates all over the puzzle is no wider than a count, once each gate is a part.
        if (
            len(pieces) == 1
            and not ties
            and (not definitions or self._is_wide(self._variables(definitions) & self.answer_variables))
        ):
            self._add_alone(pieces[0])
        else:
            self._bundles.append([*pieces, *ties, *definitions])

    def _is_wide(self, variables: Iterable[int]) -> bool:
        return len({self.model.span_with(each) or each for each in variables}) > _MOST_IN_A_GLANCE

    def _ties_among(self, variables: set[int]) -> list[Piece]:
        ties = (tie for variable in sorted(variables) for tie in self._ties.get(variable, ()))
        return [Piece(None, tie) for tie in ties if abs(tie.literals[1]) in variables]

    def _add_alone(self, piece: Piece) -> None:
        reason, constraint = piece
        if isinstance(constraint, Clause):
            failures = frozenset(map(neg, constraint.literals))
            if failures.isdisjoint(constraint.literals):
                self.parts.append(Disjunction(piece, failures))
        elif isinstance(constraint, Cardinality) and _are_distinct(constraint.literals):
            self._add_count(reason, constraint)
        elif isinstance(constraint, AnyOf) and _are_distinct([constraint.result, *constraint.literals]):
            self.parts.append(Implications(reason, constraint))
            self._add_alone(Piece(reason, Clause((-constraint.result, *constraint.literals))))
        elif isinstance(constraint, AnyOf):
            self._add_lowered(piece)
        elif isinstance(constraint, AllDifferent) and _are_distinct(
            [span.first for span in constraint.integers]
        ):
            takers = constraint.takers()
            fewest = int(len(takers) == len(constraint.integers))
            for variables in takers.values():
                count = Cardinality(tuple(variables), fewest, 1)
                self.parts.append(Count.of(reason, count, Gist.ONLY_PLACE if fewest else None))
            if len(takers) < len(constraint.integers):
                self.parts.append(Count(piece, (), 1, 0))
            elif takers:
                self._houses.append((frozenset(self._variables([piece])), piece))
        elif isinstance(constraint, Graph):
            self._add_graph(reason, constraint)
        else:
            self._bundles.append([piece])

    def _add_count(self, reason: Hashable | None, count: Cardinality) -> None:
        is_house = self._is_house(count)
        gist = None
        if count.low == count.high == 1 and is_house:
            gist = Gist.ONLY_PLACE
        elif count.low == count.high == 1 and self._are_choices(count.literals):
            gist = Gist.ONLY_CHOICE
        self.parts.append(Count.of(reason, count, gist))
        if is_house and reason is not None:
            self._houses.append((frozenset(count.literals), Piece(reason, count)))

    def _are_choices(self, literals: Sequence[int]) -> bool:
        """Whether they are all helpers, such as the shapes that could cover a cell."""
        return self.answer_variables.isdisjoint(map(abs, literals))

    def _add_graph(self, reason: Hashable | None, graph: Graph) -> None:
        if isinstance(graph, Circuit | DisjointPaths):
            ends = graph.label_of if isinstance(graph, DisjointPaths) else {}
            for node, (here, ways) in enumerate(zip(graph.present, graph.ways_out, strict=True)):
                edges = tuple(edge for _, _, edge in ways)
                if node in ends:
                    self._add_alone(Piece(reason, Cardinality(edges, 1, 1)))
                elif _are_distinct([here, *edges]):
                    self.parts.append(Degree(reason, here, edges))
        if isinstance(graph, Circuit):
            self.parts += [SingleLoop(reason, graph), Connection(reason, graph)]
            return
        self._add_lowered(Piece(reason, graph))
        if isinstance(graph, Partition):
            self.parts += [Regions(reason, graph), Room(reason, graph)]
        elif isinstance(graph, Connected):
            self.parts.append(Connection(reason, graph))
        elif isinstance(graph, DisjointPaths):
            self.parts.append(Connection(reason, graph.linked))

    def _add_lowered(self, piece: Piece) -> None:
        """For kinds whose clauses are just their definition, node by node or literal by literal."""
        count = self.model.variable_count
        formula = IntegerFormula(count)
        piece.constraint.lower(formula)
        for clause in formula.clauses:
            if all(abs(literal) <= count for literal in clause):
                self._add_alone(Piece(piece.reason, Clause(tuple(clause))))

    def _independent(self, pieces: list[Piece]) -> Iterator[list[Piece]]:
        """The groups of them that share no variable."""
        if len(pieces) == 1:
            yield pieces
            return
        links: dict[Hashable, list[Hashable]] = defaultdict(list)
        for index, piece in enumerate(pieces):
            links["piece", index] = list(self._variables([piece]))
        for piece in self._definitions(pieces):
            links[gate_of(piece.constraint)] = list(self._variables([piece]))
        for node, others in list(links.items()):
            for other in others:
                links[other] = links[other] if other == node else [*links[other], node]
        for group in components(links, lambda node: links[node]):
            if bundle := [piece for index, piece in enumerate(pieces) if ("piece", index) in group]:
                yield bundle

    def _definitions(self, pieces: Sequence[Piece]) -> list[Piece]:
        """Those of the gates that the pieces read, however indirectly."""
        found: dict[int, None] = {}
        constraints = [piece.constraint for piece in pieces]
        for constraint in constraints:
            for literal in constraint.mentioned():
                if abs(literal) in self._gates and abs(literal) not in found:
                    found[abs(literal)] = None
                    constraints.append(self._gates[abs(literal)])
        return [Piece(None, self._gates[gate]) for gate in found]

    def _variables(self, pieces: Iterable[Piece]) -> set[int]:
        return set(variables_of(pieces, self.model))

    def _add_bundles(self, shapes: Shapes) -> None:
        """A bundle's scope leaves out the helpers that are its own. A gate that others read is a part too."""
        if not (self._bundles or self._gates):
            return
        simple = set(
            map(abs, chain.from_iterable(part.scope for part in self.parts[len(self.model.spans) :]))
        )
        readers = Counter[int]()
        for bundle in self._bundles:
            own = [piece for piece in bundle if piece.reason is not None] or bundle
            readers.update(self._variables(own))
        shared = simple | {variable for variable, number in readers.items() if number > 1}
        gates = self._definitions([Piece(None, Clause(tuple(sorted(shared))))])
        for gate in gates:
            self._add_alone(gate)
        shared |= self._variables(gates) | self.answer_variables
        scopes = [self._variables(bundle) for bundle in self._bundles]
        users = Counter(variable for scope in scopes for variable in scope if variable not in self._gates)
        shared |= {variable for variable, number in users.items() if number > 1}
        houses_at = defaultdict(list)
        for literals, piece in self._houses:
            houses_at[min(literals)].append((literals, piece))
        context = Context(self.model, self.answer_variables, shapes)
        for bundle, variables in zip(self._bundles, scopes, strict=True):
            scope = variables & shared
            # Whoever weighs a clue along a row knows that the row has each number once.
            houses = [
                piece
                for each in sorted(scope)
                for literals, piece in houses_at.get(each, ())
                if literals <= scope
            ]
            part = Entailing(context, [*bundle, *houses], both_ways(scope))
            part.is_wide = self._is_wide(scope)
            self.parts.append(part)


def gate_of(constraint: Constraint) -> int:
    """The variable that it could be the definition of, or 0."""
    if isinstance(constraint, AnyOf):
        return abs(constraint.result)
    if isinstance(constraint, Within) and not isinstance(constraint.when, bool):
        return abs(constraint.when)
    return 0


def _are_distinct(literals: Sequence[int]) -> bool:
    return len(set(map(abs, literals))) == len(literals)
