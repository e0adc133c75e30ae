"""The one exception that callers need to catch."""


class OutlineError(Exception):
    """An expected failure. Its message is one line that names the cause and the way out."""


class RefusedFile(OutlineError):
    """A file that is not read. `reason` is a few words by which such files can be counted."""

    def __init__(self, message: str, reason: str = "unreadable") -> None:
        super().__init__(message)
        self.reason = reason


class BrokenLanguage(RefusedFile):
    """A fault in a language folder. The message starts with its file and line."""

    def __init__(self, message: str, reason: str = "in a broken language") -> None:
        super().__init__(message, reason)
