"""What the clues of a layer look like. Any symbol can stand in any layer."""
