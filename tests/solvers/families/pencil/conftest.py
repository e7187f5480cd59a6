import pytest

from encoders.pencil.registry import GENRES, PLUGINS


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    """What a test registers or loads is forgotten after it."""
    monkeypatch.setattr(GENRES, "_own", {})
    monkeypatch.setattr(GENRES, "_loaded", set(GENRES._loaded))
    monkeypatch.setenv(PLUGINS, "")
