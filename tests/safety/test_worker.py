"""The server's worker keeps its pipes apart from the standard streams, which libraries touch."""

import os

from mizmaze.runtime.worker import Worker


def test_requests_do_not_come_by_standard_input():
    """On Windows, SciPy's BLAS would not load while a thread waited for them there."""
    worker = Worker()
    try:
        assert os.path.samestat(worker.call(os.fstat, 0), os.stat(os.devnull))
    finally:
        worker.stop()
