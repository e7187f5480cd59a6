"""Sliding blocks of any shape, such as Klotski and Rush Hour."""

from puzzles.blocks.values import Blocks, Slide, Slides

__all__ = ["Blocks", "Slide", "Slides"]
