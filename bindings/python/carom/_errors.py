class Error(Exception):
    """A call failed, and changed nothing. Running out of memory raises MemoryError instead."""


class ArgumentError(Error, ValueError):
    """A value is missing, not finite or out of range."""


class NotFoundError(Error, LookupError):
    """An id is stale, or a name unknown."""


class LimitError(Error):
    """The job is past a stated limit."""


class FormatError(Error, ValueError):
    """A scene, table or snapshot is damaged or not understood."""


class FileError(Error, OSError):
    """A file could not be read."""
