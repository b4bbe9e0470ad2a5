"""Workers of a dask.distributed cluster. Tasks travel in batches, since each call costs milliseconds."""

import logging
import pickle
import threading
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from harness.campaign.fingerprint import project_fingerprint
from harness.campaign.tasks import Backlog, CampaignError, Outcome, Work, attempt_remotely

CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 60
RECOUNT_SECONDS = 5
BATCH_SECONDS = 0.5
LARGEST_BATCH = 64
BATCHES_PER_WORKER = 2

# `work` may keep a machine from task to task, so the threads of one worker must take turns.
_one_at_a_time = threading.Lock()


def run_on_cluster(
    work: Work, tasks: Sequence[object], backlog: Backlog, address: str
) -> Generator[Outcome, None, None]:
    distributed = _import_distributed()
    parcel = pickle.dumps(work)
    with _connect(distributed, address) as client:
        running = distributed.as_completed(loop=client.loop)
        workers, counted_at, batch_size = 0, 0.0, 1
        try:
            while True:
                if not workers or time.monotonic() - counted_at > RECOUNT_SECONDS:
                    workers, counted_at = _count_workers(client, address), time.monotonic()
                while running.count() < BATCHES_PER_WORKER * workers:
                    batch = {number: tasks[number] for number in backlog.take(batch_size, workers)}
                    if not batch:
                        break
                    arguments = (project_fingerprint(), parcel, pickle.dumps(batch))
                    running.add(client.submit(_run_batch, *arguments, pure=False))
                if running.is_empty():
                    return
                outcomes, seconds = next(running).result()
                batch_size = _next_batch_size(len(outcomes), seconds)
                yield from outcomes
        except distributed.KilledWorker:
            raise CampaignError(f"a task ended several workers of the cluster at {address}") from None
        except (distributed.CancelledError, distributed.client.ClosedClientError, OSError):
            raise CampaignError(f"lost the scheduler at {address}") from None


def _import_distributed() -> Any:
    try:
        import distributed
    except ImportError:
        raise CampaignError("a scheduler needs dask: pip install 'ginny64[cluster]'") from None
    return distributed


@contextmanager
def _connect(distributed: Any, address: str) -> Iterator[Any]:
    """A client that does not log its tracebacks: our own errors say what happened, in a line."""
    logger = logging.getLogger("distributed.client")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        try:
            # Checked first, as a client that is given a malformed address takes 20 s to clean up.
            distributed.comm.resolve_address(address)
            client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError, TypeError) as error:
            raise CampaignError(f"cannot reach a scheduler at {address}: {error}") from None
        with client:
            yield client
    finally:
        logger.setLevel(level)


def _count_workers(client: Any, address: str) -> int:
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
    except TimeoutError:
        raise CampaignError(f"the scheduler at {address} has no workers") from None
    return max(1, len(client.nthreads()))


def _next_batch_size(size: int, seconds: float) -> int:
    """Aim at BATCH_SECONDS, growing gently in case the last tasks were unusually quick."""
    fitting = int(size * BATCH_SECONDS / max(seconds, 1e-6))
    return max(1, min(fitting, 4 * size, LARGEST_BATCH))


def _run_batch(fingerprint: str, parcel: bytes, batch: bytes) -> tuple[list[Outcome], float]:
    if fingerprint != project_fingerprint():
        raise CampaignError("a worker of the cluster runs another version of ginny64")
    with _one_at_a_time:
        work = _unpack(parcel)
        start = time.perf_counter()
        outcomes = [attempt_remotely(work, number, task) for number, task in pickle.loads(batch).items()]
        return outcomes, time.perf_counter() - start


@lru_cache(maxsize=1)
def _unpack(parcel: bytes) -> Work:
    """The same object for every batch, so that what it has set up is used again."""
    try:
        work: Work = pickle.loads(parcel)
    except (ImportError, AttributeError) as error:
        raise CampaignError(f"a worker of the cluster lacks the campaign's code: {error}") from None
    return work
