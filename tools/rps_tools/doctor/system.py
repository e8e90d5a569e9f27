"""These checks judge what the game depends on: CircuitPython, boot.py and the save."""

import re
from collections.abc import Iterator

from rps import save_format
from rps_tools.doctor.findings import FAULT, NOTE, OK, REPORT_IT, Finding
from rps_tools.flash import boot_file, identity
from rps_tools.flash.identity import Identity
from rps_tools.saves.memory import open_store

_SAFE_MODE_ADVICE = {
    "BROWNOUT": "Its power dipped. Try another cable or supply, and look for a short circuit.",
    "USER": "Reset was pressed as it started, or a button that asks for safe mode was held.",
}
# Words in boot.py that spell trouble.
_BOOT_HABITS = {
    "nvm": (FAULT, "uses nvm, where the machine keeps its memory"),
    "release_displays": (NOTE, "releases the displays, which leaves a built-in one dark"),
    "remount": (NOTE, "remounts the drive, which can keep `rps flash` from writing to it"),
    "disable_usb_drive": (NOTE, "can hide the drive, which `rps flash` needs"),
}
_RESTORE = "`rps restore FILE` puts a backup back. Without one, just play on."
_SAVE_PROBLEMS = {
    save_format.BLANK: (OK, "It is blank: nothing has been played yet.", ""),
    save_format.FOREIGN: (NOTE, "nvm holds another program's data.", "Playing will replace it."),
    save_format.DAMAGED: (FAULT, "It is damaged, so the machine starts afresh.", _RESTORE),
    save_format.NEWER: (
        NOTE,
        "It comes from a newer release than this rps.",
        "Update rps. If the machine offers to erase the save, say no and run `rps flash`.",
    ),
}


def judge_board(board: Identity, safe_mode: str) -> Iterator[Finding]:
    fact = f"{board.board_id or 'A board'} with CircuitPython {board.version}"
    install = (
        f"Install CircuitPython {identity.NEWEST_MAJOR} from "
        f"{identity.download_page(board.board_id)} and run `rps flash`."
    )
    if board.major < identity.OLDEST_MAJOR:
        yield Finding(FAULT, "Board", f"{fact}, which is too old.", install)
    elif board.major > identity.NEWEST_MAJOR:
        advice = f"If the game does not start: {install}"
        yield Finding(NOTE, "Board", f"{fact}, which is newer than this rps knows.", advice)
    else:
        yield Finding(OK, "Board", f"{fact}.")
    if safe_mode != "NONE":
        cause = _SAFE_MODE_ADVICE.get(safe_mode, f"If this happens again, {REPORT_IT}.")
        advice = f"{cause} The doctor resets it at the end."
        yield Finding(FAULT, "Board", f"It is in safe mode ({safe_mode}): no game runs.", advice)


def judge_boot(name: str, program: bytes, output: bytes) -> Iterator[Finding]:
    """`output` is boot_out.txt, where CircuitPython writes what the program printed or raised."""
    theirs = boot_file.users_part(program)
    words = re.findall(r"\w+", re.sub(r"#[^\r\n]*", "", theirs.decode(errors="replace")))
    found = [
        Finding(verdict, name, f"It {habit}.", f"Take out `{word}`, and press reset.")
        for word, (verdict, habit) in _BOOT_HABITS.items()
        if word in words
    ]
    if theirs == program:
        fact = "It lacks the machine's lines, so the spare is not used and no log is kept."
        advice = "Run `rps flash`, and plug the board in again or press reset."
        found.append(Finding(FAULT, name, fact, advice))
    if error := re.search(r"^\w*(Error|Exception)\b.*", output.decode(errors="replace"), re.M):
        advice = f"{error[0]}\nMend {name}, and press reset."
        found.append(Finding(NOTE, name, "It ended with an error.", advice))
    yield from found or [Finding(OK, name, "Nothing in it harms the game.")]


def judge_save(image: bytes) -> Finding:
    store = open_store(image)
    if store.problem is not None:
        verdict, fact, advice = _SAVE_PROBLEMS[store.problem]
        return Finding(verdict, "Save", fact, advice)
    rounds = f"Rounds played: {store.game.totals.rounds}."
    if store.rounds_lost:
        advice = "Play on: the rest is safe. If it happens often, check the power supply."
        return Finding(NOTE, "Save", f"Its last few rounds are damaged. {rounds}", advice)
    return Finding(OK, "Save", f"It is whole. {rounds}")
