"""The package's one exception. Bad input raises ValueError, and a call that comes too early raises ResetNeeded."""


class PathlabError(RuntimeError):
    """The program is missing or has ended, or its window or its file has failed."""
