"""Pattern tables: their distances, the search under them, and their files."""

import random
from collections import deque

import pytest

import solvers
from puzzles.board import GOALS, Board
from puzzles.board.rules import fault
from solvers.families.board.beam import beam_search
from solvers.families.board.manhattan import Manhattan
from solvers.families.board.patterns import tables as tables_module
from solvers.families.board.patterns.database import Database
from solvers.families.board.patterns.partition import Split, splits
from solvers.families.board.patterns.tables import Tables
from solvers.families.board.position import Frame, Position
from solvers.families.board.schedule import HeuristicSchedule
from solvers.runtime.budget import Budget, Stopped
from tests.support.brute_boards import distances, plans, scrambled, slides

FRAME = Frame(3, 3, 0)
EIGHT = Position(Board.of([[8, 6, 7], [2, 5, 4], [3, 0, 1]], "blank-last"))


def trails(heuristic, position, length):
    return [trail for _, found in heuristic.walk(position, length, Budget()) for trail in found.tolist()]


def pattern_distances(goal, columns, kept):
    """The fewest moves of the kept tiles alone, for each position in which the others look alike."""
    home = tuple(tile if tile in kept or tile == 0 else -1 for tile in goal)
    found, queue = {}, deque([(home, 0)])
    while queue:
        tiles, distance = queue.popleft()
        if tiles not in found:
            found[tiles] = distance
            for tile, after in slides(tiles, columns):
                (queue.appendleft if tile < 0 else queue.append)((after, distance + (tile > 0)))
    return found


def test_the_bound_is_the_sum_of_the_patterns_distances():
    frame, split, goal = Frame(4, 2, 0), Split(2), tuple(range(8))
    database = Database(Tables(frame, split), Budget())
    known = [(set(each.homes), pattern_distances(goal, 2, each.homes)) for each in split.patterns(frame)]
    for tiles in random.Random(0).sample(sorted(distances(goal, 2)), 300):
        views = ((found, tuple(t if t in kept or t == 0 else -1 for t in tiles)) for kept, found in known)
        assert database.lower_bound(Position(Board(4, 2, tiles))) == sum(found[view] for found, view in views)


@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (4, 2), pytest.param((3, 3), marks=pytest.mark.slow)])
def test_one_pattern_of_all_the_tiles_gives_true_distances(shape):
    solved = scrambled(chance := random.Random(1), *shape, 0)
    database = Database(Tables(Position(solved).frame, Split(1)), Budget())
    for tiles, distance in chance.choices(sorted(distances(solved.goal, solved.columns).items()), k=200):
        assert database.lower_bound(Position(Board(*shape, tiles, solved.goal))) == distance


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("shape", "split"),
    [
        ((3, 3), Split(1)),
        ((3, 3), Split(1, 1)),
        ((3, 4), Split(2)),
        ((2, 7), Split(3, 1)),
        ((4, 4), Split(3)),
        pytest.param((4, 4), Split(2, 1), marks=pytest.mark.slow),
        pytest.param((5, 5), Split(5), marks=pytest.mark.slow),
        pytest.param((5, 6), Split(7), marks=pytest.mark.slow),
    ],
)
def test_every_heuristic_finds_the_same_plans_in_the_same_order(shape, split, seed):
    board = scrambled(random.Random(seed), *shape, 12)
    position = Position(board)
    found = trails(Database(Tables(position.frame, split), Budget()), position, 18)
    assert found == trails(Manhattan(position.frame), position, 18)
    assert set(map(position.plan, found)) == {plan for plan in plans(board, 18) if plan.cost == 18}


@pytest.mark.slow
def test_all_tables_of_the_15_puzzle_agree_on_a_hard_board():
    position = Position(solvers.load("fifteen"))
    databases = (Database(Tables(position.frame, split), Budget()) for split in splits(position.frame))
    weakest, *stronger = (trails(database, position, 59) for database in databases)
    assert weakest
    assert stronger == [weakest, weakest]


def test_changing_heuristic_part_way_loses_and_repeats_nothing():
    schedule = HeuristicSchedule(FRAME)
    assert trails(schedule, EIGHT, 37) == trails(Manhattan(FRAME), EIGHT, 37)
    assert isinstance(schedule.heuristic, Database)


def test_a_stopped_build_does_not_stop_the_next_search(tmp_path, monkeypatch):
    def stop(*_):
        raise Stopped("out of time")

    monkeypatch.setenv("PUZZLEPROOF_CACHE", str(tmp_path))
    monkeypatch.setattr(tables_module, "write_distances", stop)
    schedule = HeuristicSchedule(FRAME)
    with pytest.raises(Stopped):
        trails(schedule, EIGHT, 37)
    assert len(trails(schedule, EIGHT, 31)) == 40


def test_tables_that_would_outgrow_the_memory_limit_are_done_without(monkeypatch):
    monkeypatch.setattr(Budget, "bytes_left", 1000)
    schedule = HeuristicSchedule(FRAME)
    assert trails(schedule, EIGHT, 37)
    assert isinstance(schedule.heuristic, Manhattan)


@pytest.mark.parametrize("effort", [0, 10_000])
def test_a_beam_finds_a_plan_within_its_bound_or_none(effort):
    database = Database(Tables(FRAME, Split(2)), Budget())
    assert beam_search(database, EIGHT, 30, effort, Budget()) is None
    plan = beam_search(database, EIGHT, 45, effort, Budget())
    assert (plan is None and not effort) or (plan.cost <= 45 and fault(EIGHT.board, plan) is None)


def test_both_standard_goals_and_both_ways_up_share_a_frame():
    rows = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 0]]
    boards = [Board.of(each, goal) for each in (rows, list(zip(*rows, strict=True))) for goal in GOALS]
    assert {Position(board).frame for board in boards} == {Frame(4, 3, 0)}


def test_the_splits_of_the_usual_boards():
    sizes = {
        side: [split.sizes(Frame(side, side, 0)) for split in splits(Frame(side, side, 0))]
        for side in (4, 5, 6)
    }
    assert sizes[4] == [[5, 5, 5], [7, 7, 1], [7, 8]]
    assert (sizes[5][-1], sizes[6]) == ([6, 6, 6, 6], [])


class TestFiles:
    @pytest.fixture(autouse=True)
    def own_cache(self, tmp_path, monkeypatch):
        monkeypatch.setenv("PUZZLEPROOF_CACHE", str(tmp_path / "cache"))

    def load(self):
        """The table's bytes, and what the user was told."""
        told = []
        lookup = Tables(FRAME, Split(2)).load(Budget(progress=told.append))
        return lookup.table.tobytes(), " ".join(progress.label for progress in told)

    def test_tables_are_built_once_with_progress(self):
        table, told = self.load()
        assert "Building a table" in told
        assert self.load() == (table, "")

    @pytest.mark.parametrize(
        "damage",
        [
            lambda data: b"",
            lambda data: data[:-1],
            lambda data: data + b"\0",
            lambda data: data[:-1] + bytes([data[-1] ^ 1]),
        ],
    )
    @pytest.mark.parametrize("kind", ["*.table", "*.slides"])
    def test_a_damaged_file_is_built_again(self, tmp_path, kind, damage):
        table, _ = self.load()
        path = min(tmp_path.rglob(kind))
        whole = path.read_bytes()
        path.write_bytes(damage(whole))
        again, told = self.load()
        assert (again, path.read_bytes()) == (table, whole)
        assert "damaged" in told

    def test_a_folder_that_cannot_be_made_costs_only_time(self, tmp_path, monkeypatch):
        table, _ = self.load()
        (tmp_path / "file").touch()
        monkeypatch.setenv("PUZZLEPROOF_CACHE", str(tmp_path / "file" / "cache"))
        again, told = self.load()
        assert again == table
        assert told.count("set PUZZLEPROOF_CACHE") == 1
