"""The repositories on the stand-in GitHub."""

RETRY = '''\
"""Sending again."""


class RetryPolicy:
    def compute_backoff(self, attempt):
        """The delay doubles with each attempt."""
        return min(2**attempt, self.ceiling)

    def give_up(self):
        raise TimeoutError("out of patience")
'''

REPOS = {
    "acme/http": {
        "README.md": "# HTTP\n\nIt has compute_backoff.\n",
        "src/retry.py": RETRY,
        "src/session.py": "def send(policy):\n    return policy.compute_backoff(1)\n",
        "src/cookies/jar.py": "class Jar:\n    def store(self, cookie):\n        pass\n",
        "tests/test_retry.py": "def test_it(policy):\n    assert policy.compute_backoff(1)\n",
    },
    "acme/queue": {"worker.go": "package queue\n\nfunc DrainQueue() {\n}\n"},
    "other/clone": {"retry.py": "def compute_backoff():\n    pass\n"},
}
