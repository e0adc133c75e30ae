import os.path as p, sys
from . import sibling
from ..models import Job as J, Queue


class Worker(base.Runner, Generic[T]):
    @retry
    def run(self, job: J | None) -> list[Result]:
        log.info(*describe(job))
