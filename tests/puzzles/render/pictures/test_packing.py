import pytest

from puzzles.packing import CUBE, HEX, PRISM, SQUARE, TRIANGLE, Assembly, Packing, Piece, PlacedPiece
from puzzles.render.pictures.packing import packing_picture
from puzzles.render.pictures.palette import PALETTE
from puzzles.render.pictures.solid import lying, turned_over
from puzzles.render.pictures.space import corners, creases, dot, surface
from puzzles.render.pictures.svg import INK
from tests.support.svg import find, texts

SCREW = ((0, 0, 0), (0, 0, 1), (0, 1, 1), (1, 1, 1))


@pytest.mark.parametrize(("lattice", "sides"), [(SQUARE, 6), (TRIANGLE, 4), (HEX, 10)])
def test_a_flat_piece_is_outlined_without_its_inner_side(lattice, sides):
    cells = ((0, 0), lattice.neighbours((0, 0))[1])
    packing = Packing(lattice, cells, (Piece("D", cells),))
    svg = packing_picture(packing, Assembly((PlacedPiece(0, "D", cells),))).svg()
    fill, outline = find(svg, "path")
    assert (fill.get("fill"), fill.get("d").count("M")) == (PALETTE[0], 2)
    assert (outline.get("stroke"), outline.get("d").count("M")) == (INK, sides)
    assert texts(svg) == ["D"]


def test_loose_pieces_have_their_names_and_counts():
    pieces = (Piece("one", ((0, 0),)), Piece("two", ((0, 0), (0, 1)), 2, 2), Piece("any", ((0, 0),), 0, 3))
    assert texts(packing_picture(Packing(SQUARE, ((0, 0),), pieces)).svg()) == ["one", "two ×2", "any ×0–3"]


def test_a_solid_is_cut_into_layers():
    packing = Packing(CUBE, SCREW, (Piece("S", SCREW),))
    svg = packing_picture(packing, Assembly((PlacedPiece(0, "S", SCREW),))).svg()
    assert texts(svg) == ["S", "layer 1", "S", "layer 2"]


@pytest.mark.parametrize("lattice", [CUBE, PRISM])
def test_a_piece_is_turned_but_never_mirrored(lattice):
    cells = [(0, 0, 0), (0, 0, 1), (0, 0, 2), (0, 1, 2), (1, 0, 0)]

    def shapes(transforms):
        return [sorted(lattice.normalised(lattice.transformed(cells, turn))) for turn in transforms]

    for shown in (lying(lattice, cells), turned_over(lattice, cells)):
        assert sorted(lattice.normalised(shown)) in shapes(lattice.rotations)
        assert sorted(lattice.normalised(shown)) not in shapes(lattice.reflections)


def test_space_has_columns_east_rows_south_and_layers_up():
    assert min(corners(CUBE, (1, 2, 3))) == (3, -3, 1)


@pytest.mark.parametrize(("lattice", "faces", "edges", "volume"), [(CUBE, 10, 16, 2), (PRISM, 8, 12, 0.866)])
def test_a_surface_is_closed_and_faces_outwards(lattice, faces, edges, volume):
    skin = surface(lattice, [(0, 0, 0), (0, 0, 1)])
    areas = [1 if len(face.corners) == 4 else 0.433 for face in skin]
    enclosed = (
        sum(area * dot(face.normal, face.corners[0]) for face, area in zip(skin, areas, strict=True)) / 3
    )
    assert (len(skin), len(creases(skin))) == (faces, edges)
    assert enclosed == pytest.approx(volume, abs=0.01)
