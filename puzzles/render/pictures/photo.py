"""An image file, made ready to be cut into tiles."""

import base64
import io
import os
import warnings

from puzzles import limits
from puzzles.errors import PuzzleError, missing_extra

_LONGEST_SIDE = 1200
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")


def photo_url(path: str | os.PathLike[str], rows: int, columns: int) -> str:
    """The middle of the image, upright and in a board's proportions, as a data URL with no metadata."""
    try:
        from PIL import Image, ImageOps
    except ImportError:
        raise missing_extra("view", "--image") from None
    tile = max(_LONGEST_SIDE // max(rows, columns), 1)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as original:
            # A JPEG can be decoded at a fraction of its size, so a camera's photograph is never too large.
            original.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))
            if original.width * original.height > limits.IMAGE_PIXELS:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(original, in_place=True)
            cropped = ImageOps.fit(original.convert("RGBA"), (columns * tile, rows * tile))
    except Image.DecompressionBombError:
        cause = f"too many pixels: the limit is {limits.IMAGE_PIXELS:,}; scale the image down first"
        raise PuzzleError(cause, file=str(path)) from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or f"it is not a whole image in {', '.join(_FORMATS)} format"
        raise PuzzleError(f"cannot read: {cause}", file=str(path)) from None
    opaque = Image.new("RGB", cropped.size, "white")
    opaque.paste(cropped, mask=cropped)
    encoded = io.BytesIO()
    opaque.save(encoded, "JPEG", quality=85)
    return "data:image/jpeg;base64," + base64.b64encode(encoded.getvalue()).decode()
