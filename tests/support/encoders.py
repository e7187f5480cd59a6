"""An encoder that is changed on purpose, as a later release might change it."""

import copy
from dataclasses import replace


def change_encoder(monkeypatch, family):
    """The family's models keep their solutions, but give other formulas."""
    encode = family.encode

    def changed(puzzle, question):
        encoding = encode(puzzle, question)
        model = copy.copy(encoding.model)
        model.clause([model.variable(answer=False), model.variable(answer=False)])
        return replace(encoding, model=model)

    monkeypatch.setattr(type(family), "encode", staticmethod(changed))
