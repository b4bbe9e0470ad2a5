from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from ginny64.cli import main

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def shared_path(name, what):
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"needs {what} in ../shared/{name}, which cannot be part of this repository")
    return path


@pytest.fixture(scope="session")
def original_prg():
    return shared_path("original/revision-2/ginny64.prg", "the original GINNY64")


@pytest.fixture(scope="session")
def earlier_prg():
    return shared_path("original/ginny64.prg", "revision 1 of the restored GINNY64")


@pytest.fixture(scope="session")
def real_screenshot():
    return shared_path("original/revision-2/screenshot.png", "a picture of the real GINNY64")


@pytest.fixture(scope="session")
def original_dump():
    return shared_path("original/ginny64-dump.txt", "the dump of the original GINNY64")


@pytest.fixture(scope="session")
def cpu_vectors():
    return shared_path("cpu-vectors", "the shared CPU vectors")


@pytest.fixture(scope="session", params=["house", "ginny64"])
def game(request):
    """Each game in turn, named as `--game` and `Session` take it."""
    return "house" if request.param == "house" else str(request.getfixturevalue("original_prg"))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty data folder, so that no test reads or changes the user's own."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GINNY64_HOME", str(folder))
    monkeypatch.delenv("GINNY64_GAME", raising=False)
    return folder


@pytest.fixture(autouse=True)
def silent_sound_device(monkeypatch):
    """Set for each test, since importing Gymnasium 1.1 names another driver."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture(autouse=True)
def buffered_output(monkeypatch):
    """Processes that a test starts buffer their output as a user's do, though CI images often forbid it."""
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Runs `ginny64 ARGUMENTS...` in this process."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code, *capsys.readouterr())

    return run
