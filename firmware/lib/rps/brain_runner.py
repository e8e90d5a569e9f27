"""Every brain's code is run from here, so that a mistake in it cannot stop the machine."""

from micropython import const

from rps import Any, Callable
from rps.brains import NAMES, Brain, create

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.save_format import History


class BrainFault(Exception):
    """A brain raised an error. The args are its name, that error, and its file's path or ""."""

    def is_bug(self) -> bool:
        """False if the brain only ran out of time, or if a built-in one ran out of memory."""
        _, error, path = self.args
        return not isinstance(error, TimeoutError if path else MemoryError)

    def describe(self) -> str:
        name, error, path = self.args
        if path:
            from rps.brain_files import describe

            return describe(error, path)
        if isinstance(error, MemoryError):
            return f"{name} ran out of memory"
        return f"{name} went wrong ({type(error).__name__})"


class BrainRunner:
    """This creates brains by name, and turns whatever they raise into a BrainFault.

    `files` has the path of each brain that a user has written or edited, by the brain's name.
    `make_time_limit(path)` gives what stops such a file if it hangs.
    """

    def __init__(
        self,
        randrange: "Callable[[int], int]",
        files: "dict[str, str] | None" = None,
        make_time_limit: "Callable[[str], Any] | None" = None,
    ) -> None:
        self.randrange, self.files = randrange, files or {}
        self.are_files_off = False
        self.before_import: Callable[[], None] = lambda: None  # Called before a brain is loaded.
        self._make_time_limit = make_time_limit
        self._time_limits: dict[str, Any] = {}

    def installed(self) -> "list[str]":
        """The built-in brains, and then the users' own unless those are switched off."""
        own = [] if self.are_files_off else [name for name in self.files if name not in NAMES]
        return list(NAMES) + sorted(own)

    def can_run(self, name: str, history: "History") -> bool:
        """A file cannot run while files are off, or while the save blocks it for having hung."""
        if name not in self.files:
            return name in NAMES
        limit = self.time_limit(name)
        return not (self.are_files_off or (limit and limit.is_blocked(history)))

    def time_limit(self, name: str) -> "Any":
        """None for a brain that is not a user's file, since our own are trusted to finish."""
        if self._make_time_limit and name in self.files and name not in self._time_limits:
            self._time_limits[name] = self._make_time_limit(self.files[name])
        return self._time_limits.get(name)

    def run(self, name: str, history: "History", work: "Callable[[], Any]") -> "Any":
        """Do `work`, which uses that brain's code. The two methods below belong inside it."""
        try:
            if self.are_files_off and name in self.files:
                raise TimeoutError("it is off until the next power-on")
            limit = self.time_limit(name)
            return limit.run(work, history) if limit else work()
        except (Exception, SystemExit) as error:
            raise BrainFault(name, error, self.files.get(name, "")) from None

    def create(self, name: str) -> Brain:
        self.before_import()
        if name not in self.files:
            return create(name, self.randrange)
        from rps.brain_files import load

        limit = self.time_limit(name)
        brain = load(self.files[name], limit and limit.check_deadline)(self.randrange)
        brain.randrange = self.randrange  # A beginner's __init__ may not have kept it.
        return brain

    def restore(self, name: str, load: "Callable[[bytes], None]", state: bytes) -> bool:
        """Give a saved state to one of a brain's load methods. False if the brain refuses it."""
        try:
            if state:
                load(state)
        except Exception as error:
            limit = self.time_limit(name)
            if isinstance(error, MemoryError) or (limit and limit.is_overdue()):
                raise  # Running out of memory or time is no reason to distrust the state.
            return False
        return True
