"""The package's exceptions."""


class Error(Exception):
    """The base of every exception that this package raises."""


class ArgumentError(Error, ValueError, TypeError):
    """A level, a limit, an array or another argument is not allowed."""


class PositionError(Error, ValueError):
    """A position or a game cannot be read."""


class MoveError(Error, ValueError):
    """A move is not legal, or there is none to take back."""


class FileError(Error, OSError):
    """A file of games, a book or a file of weights cannot be used."""


class EngineError(Error, RuntimeError):
    """The system gives no memory or no thread for a search, or a book is damaged."""
