"""Work in subprocesses, where a crash or a hang costs one item.

multiprocessing would not do: it imports the caller's `__main__`, and a dead worker breaks its pool.
"""

from outline.workers.pool import ITEM_SECONDS as ITEM_SECONDS
from outline.workers.pool import SMALL_JOB as SMALL_JOB
from outline.workers.pool import end_idle_workers as end_idle_workers
from outline.workers.pool import parallel_map as parallel_map
from outline.workers.protocol import Failure as Failure
