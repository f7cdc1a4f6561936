import pytest
from hypothesis import HealthCheck, settings

from mizmaze.cli import run

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(params=["interpreted", "compiled"])
def both_ways(request, monkeypatch):
    """Run a test with the kernels interpreted, and again with them compiled."""
    monkeypatch.setenv("MIZMAZE_KERNELS", request.param)


@pytest.fixture
def interpreted(monkeypatch):
    """Run the kernels as plain Python, which checks every index."""
    monkeypatch.setenv("MIZMAZE_KERNELS", "interpreted")


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Run a command line in an empty folder. Returns its status, output and messages."""
    monkeypatch.chdir(tmp_path)

    def call(line, *more):
        return run([*line.split(), *more]), *capsys.readouterr()

    return call
