"""A user's genres, as `solvers` offers them."""

from encoders.pencil.registry import load_plugin, register_genre

__all__ = ["load_plugin", "register_genre"]
