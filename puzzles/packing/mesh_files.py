"""STL and 3MF files of meshes, in millimetres."""

import io
import struct
import zipfile
from collections.abc import Iterable, Iterator
from xml.sax.saxutils import quoteattr

import numpy as np

from puzzles.packing.meshes import Mesh
from puzzles.wording import printable

_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attributes", "<u2")])
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_MODEL_PATH = "3D/3dmodel.model"
_PACKAGE = {
    "[Content_Types].xml": (
        '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>'
        "</Types>"
    ),
    "_rels/.rels": (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        f'<Relationship Id="model" Target="/{_MODEL_PATH}" '
        'Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>'
        "</Relationships>"
    ),
}


def write_stl(meshes: Iterable[Mesh]) -> bytes:
    """Binary STL. It has no place for names, so each mesh is only a shell of its own."""
    corners = np.concatenate([mesh.vertices[mesh.triangles] for mesh in meshes])
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    facets = np.zeros(len(corners), _FACET)
    facets["normal"] = normals / np.where(lengths > 0, lengths, 1)
    facets["corners"] = corners
    return struct.pack("<80sI", b"puzzleproof, in millimetres", len(facets)) + facets.tobytes()


def write_3mf(parts: Iterable[tuple[str, Mesh]]) -> bytes:
    """A 3MF package with one named object for each part."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as package:
        for name, text in {**_PACKAGE, _MODEL_PATH: "\n".join(_model(parts))}.items():
            # A bare ZipInfo has a fixed date, so the same puzzle always gives the same bytes.
            package.writestr(zipfile.ZipInfo(name), _DECLARATION + text, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _model(parts: Iterable[tuple[str, Mesh]]) -> Iterator[str]:
    yield '<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">'
    yield "<resources>"
    items = []
    for number, (name, mesh) in enumerate(parts, 1):
        yield f'<object id="{number}" type="model" name={quoteattr(printable(name))}><mesh><vertices>'
        yield from (f'<vertex x="{x:.9g}" y="{y:.9g}" z="{z:.9g}"/>' for x, y, z in mesh.vertices.tolist())
        yield "</vertices><triangles>"
        yield from (f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in mesh.triangles.tolist())
        yield "</triangles></mesh></object>"
        items.append(f'<item objectid="{number}"/>')
    yield f"</resources><build>{''.join(items)}</build></model>"
