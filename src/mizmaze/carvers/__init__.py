"""The carvers, one to a file. Each has `carve(job, **options)`, which makes a perfect maze."""

import importlib

from mizmaze.carvers.job import Job

__all__ = ["Job", "carve"]


def carve(algorithm: str, job: Job, **options: object) -> None:
    """Run the named algorithm on `job`."""
    importlib.import_module(f"{__name__}.{algorithm.replace('-', '_')}").carve(job, **options)
