"""Tells a mistyped setting of ours from another program's."""

# These are ours even with no RPS_ before them. Any program might have a ROTATION or an SDA_PIN.
_OUR_WORDS = ("BRAIN", "EXHIBIT", "ROCK", "PAPER", "SCISSORS")
_MOST_COMPLAINTS = 8  # Each takes a tap to dismiss.


def _pairs(word: str) -> "set[str]":
    word = f" {word} "
    return {"".join(sorted(word[at : at + 2])) for at in range(len(word) - 1)}


def _nearest(name: str, known: "list[str]") -> "str | None":
    """A key that it begins, or else the one that shares most of its pairs of letters, if any."""
    pairs, best, nearest = _pairs(name), 49, None
    for key in known:
        if key.startswith(f"RPS_{name}_"):
            return key
        others = _pairs(key[4:])
        likeness = 200 * len(pairs & others) // (len(pairs) + len(others))
        if likeness > best:
            best, nearest = likeness, key
    return nearest


def complaints(unknown: "list[str]", known: "list[str]") -> "list[str]":
    found: list[str] = []
    for key in unknown:
        if len(found) == _MOST_COMPLAINTS:
            break
        prefix, _, rest = key.partition("_")
        if key.startswith("RPS"):
            meant = _nearest(key[3:].lstrip("_-. "), known)
        elif prefix in _OUR_WORDS and "RPS_" + key in known:
            meant = "RPS_" + key
        elif "RPS_" + rest in known and (
            sorted(prefix) == ["P", "R", "S"] or rest.split("_")[0] in _OUR_WORDS
        ):
            meant = "RPS_" + rest
        else:
            continue
        found.append(f"{key} is not a setting." + (f" Did you mean {meant}?" if meant else ""))
    return found
