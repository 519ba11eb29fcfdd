import faulthandler
import multiprocessing

import pysquares
import pytest
import pyvectors


def sum_of_squares(count):
    return pyvectors.dot(pysquares.squares(count), [1] * count)


def gather_out_of_range():
    return pyvectors.gather([1], [5])


def test_two_extensions_share_the_device():
    assert faulthandler.is_enabled()
    assert sum_of_squares(100) == 328350


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_worker_processes(method):
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(sum_of_squares, [2, 3, 4]) == [1, 5, 14]


def test_fork_after_cuda_is_an_error():
    sum_of_squares(1)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        with pytest.raises(RuntimeError, match="cudaErrorInitializationError"):
            pool.apply(sum_of_squares, [2])


def test_device_assertion_becomes_an_exception():
    with multiprocessing.get_context("spawn").Pool(1, faulthandler.enable) as pool:
        with pytest.raises(RuntimeError, match="cudaErrorAssert"):
            pool.apply(gather_out_of_range)
