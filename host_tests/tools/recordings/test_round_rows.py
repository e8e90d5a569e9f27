import pytest

from rps_tools.common.errors import CommandError
from rps_tools.recordings import Layout, Recording, load

GAMES = [Recording("ann", b"\0\1\2", b"\1\1\0"), Recording("bob", b"\1\1\0", b"\0\1\2")]
IN_A_COLUMN = """\
id,period,choice,other.choice,result
ann,1,r,p,lose
ann,2,p,p,tie
ann,3,s,r,lose
bob,1,p,r,win
bob,2,p,p,tie
bob,3,r,s,win
"""
IN_A_ROW = """\
game_id,round_index,player_id,player_move
g,1,ann,rock
g,1,bob,paper
g,2,ann,paper
g,2,bob,paper
g,10,ann,scissors
g,10,bob,rock
"""
DIGITS = "who,n,a,b\nann,1,1,2\nann,2,2.0,2\nann,3,3,1\nann,4,0,1\n"
NAMED = {"player": "who", "round": "n", "move": "a", "opponent_move": "b"}


@pytest.fixture
def read(tmp_path):
    def read(text, **layout):
        (tmp_path / "rounds.csv").write_text(text, encoding="utf-8")
        return load([tmp_path / "rounds.csv"], Layout(**layout))

    return read


@pytest.mark.parametrize("title", ["", "My study\n"])
@pytest.mark.parametrize(
    ("rows", "layout"),
    [
        ("1\t0\n2\t2\n1\t0\n", {"moves": "012", "columns": {"move": "1", "opponent_move": "0"}}),
        ("ann,paper\nann,rock\nann,paper\n", {"columns": {"player": "ann", "move": "paper"}}),
        ("1\t0\n2\t2\n1\t0\n", {}),
    ],
)
def test_a_row_of_data_is_never_the_header(read, title, rows, layout):
    with pytest.raises(CommandError, match=f"line {1 + bool(title)}: .*add a header above it"):
        read(title + rows, **layout)


@pytest.mark.parametrize("first", ['"",', ""], ids=["write.csv", "write.table"])
def test_a_header_with_no_name_for_the_row_numbers_is_the_one_that_is_listed(read, first):
    with pytest.raises(CommandError, match=r"line 1: .*The columns are 'who', 'mine', 'theirs'"):
        read(first + '"who","mine","theirs"\n"1","ann",2,3\n"2","ann",1,1\n')


def shuffled(text):
    header, *rows = text.splitlines()
    return "\n".join([header, *rows[:1], *rows[:0:-1]])


@pytest.mark.parametrize("text", [IN_A_COLUMN, IN_A_ROW])
@pytest.mark.parametrize(
    "change",
    [
        str,
        shuffled,
        lambda text: "Our study, 2024\n\n" + text.replace(",", ";"),
        lambda t: t + t[: t.index("\n")],
    ],
)
def test_both_shapes_give_the_same_games(read, text, change):
    contents = read(change(text))
    assert (contents.games, contents.notes) == (GAMES, [])


def test_timeouts_and_missing_rows_are_dropped_and_counted(read):
    contents = read(IN_A_ROW + "g,4,ann,none\ng,4,bob,rock\ng,5,ann,\ng,5,bob,NA\ng,6,bob,rock")
    assert contents.games == GAMES
    assert contents.notes == [
        "Left out 2 rounds in which a side timed out.",
        "Left out 1 round in which the opponent has no row.",
    ]


def test_a_name_typed_another_way_is_the_same_person_with_a_note(read):
    contents = read(IN_A_ROW.replace("g,10,ann", "G,1e+01,ANN."))
    assert (contents.games, contents.notes) == (GAMES, ["Took 'ANN.' for 'ann'."])


def test_a_bot_is_only_an_opponent(read):
    text = "round,player,is_bot,move\n1,ann,0,R\n1,,1,P\n"
    assert read(text).games == [Recording("ann", b"\0", b"\1")]


def test_the_user_names_the_columns_and_the_coding(read):
    contents = read(DIGITS, columns=NAMED, moves=["1", "2", "3", "0"])
    assert contents.games == GAMES[:1]
    assert "1 round in which a side timed out" in contents.notes[0]


def test_the_users_coding_outranks_the_usual_one(read):
    text = "name,move,computer move\nann,S,P\nann,P,P\nann,X,S"
    assert read(text, moves="SPX").games == GAMES[:1]


def test_a_file_without_names_is_one_person_and_says_so(read):
    contents = read("move,opponent_move\nR,P\nP,P")
    assert contents.games == [Recording("player 1", b"\0\1", b"\1\1")]
    assert "one person" in contents.notes[0]


@pytest.mark.parametrize(
    ("text", "columns", "message"),
    [
        (DIGITS, {}, "The columns are 'who', 'n', 'a', 'b'.*--columns"),
        (DIGITS, {"move": "c"}, "there is no column 'c'"),
        (DIGITS, NAMED, "line 2: cannot tell which move '1' is.*--moves"),
        (IN_A_COLUMN.replace(",r,", ",f,"), {}, "line 2: cannot tell which move 'f'"),
        (IN_A_COLUMN.replace("other.choice", "gegner"), {}, "'gegner' holds moves too"),
        (IN_A_COLUMN.replace("result", "move"), {}, "'choice' or 'move'"),
        (IN_A_COLUMN.replace("period", "game"), {}, "every game has one row"),
        (IN_A_ROW.replace("player_id", "wer"), {}, "line 5: .*round 2 at line 4.*player=NAME"),
        (IN_A_COLUMN + "ann,2,r,r,tie", {}, "line 8: 'ann' has round 2 at line 3.*game=NAME"),
        (IN_A_COLUMN + "ann,x,r,r,tie", {}, "line 8: the round is 'x'"),
        (IN_A_COLUMN + "ann,4", {}, "line 8: the header has 5 columns, this row 2"),
        (IN_A_ROW + "g,1,eve,rock", {}, "line 8: round 1 has more than two players"),
        ("player,round,move\nann,1,R\nbob,2,P", {}, "no round has a second row"),
        ("player,move\nann,R\nbob,P", {}, "opponent_move=NAME"),
    ],
)
def test_what_is_unclear_is_asked_and_never_guessed(read, text, columns, message):
    with pytest.raises(CommandError, match=message):
        read(text, columns=columns)


def test_an_empty_name_says_that_there_is_no_such_column(read):
    text = "round,player,move,before\n1,ann,R,S\n1,bob,P,S"
    assert len(read(text, columns={"opponent_move": ""}).games) == 2


def match(first, second, moves="RP"):
    rounds = enumerate(moves, 1)
    return "".join(f"1,{n},{first},{move}\n1,{n},{second},S\n" for n, move in rounds)


PAIRS = "match,round,player,move\n" + match("ann", "bob")


@pytest.mark.parametrize("pair", [("cy", "di"), ("ann", "cy"), ("cy", "ann")])
def test_two_pairs_that_used_one_match_id_have_a_game_each(read, pair):
    contents = read(PAIRS + match(*pair, "PRR"))
    assert contents.games == [
        Recording("ann", b"\0\1", b"\2\2"),
        Recording("bob", b"\2\2", b"\0\1"),
        Recording(pair[0], b"\1\0\0", b"\2\2\2"),
        Recording(pair[1], b"\2\2\2", b"\1\0\0"),
    ]
    assert contents.notes[0].startswith("Another game begins under the same match id at line 6")


@pytest.mark.parametrize("order", [str, lambda row: row.split(",")[2]])
def test_pairs_are_not_guessed_once_sorting_has_hidden_them(read, order):
    header, *rows = (PAIRS + match("al", "di")).splitlines()
    with pytest.raises(CommandError, match="more than two players"):
        read("\n".join([header, *sorted(rows, key=order)]))


@pytest.mark.parametrize(
    "total", ["Total,,,,", "TOTAL:,6,,,2", ",Sum,6,6,", ",,,,2", "bob Total,,,,1", "Average,2"]
)
def test_a_row_of_totals_is_not_a_timeout(read, total):
    contents = read(IN_A_COLUMN + total)
    assert (contents.games, contents.notes) == (GAMES, ["Left out 1 row of totals, at line 8."])


@pytest.mark.parametrize(
    "text",
    [
        "move\nrock\npaper\nscissors\npaper",
        "My game\n\nMove;Note\nR;\nP;hm\nnone;\nS;\nP;\nTotal;4",
        "round,choice\n4,p\n1,r\n2,p\n3,s",
        "player,round,move\nann,1,R\nann,2,P\nann,3,S\nann,4,P",
        "player,player_moves\nann,RPSP",
        "My moves\nrock\npaper\nscissors\npaper\n",
        "R, P, S, P",
        "rp\nsp",
    ],
)
def test_one_persons_own_moves_need_no_opponent(read, text):
    (game,) = read(text).games
    assert (game.player_moves, game.opponent_moves) == (b"\0\1\2\1", b"")
    with pytest.raises(CommandError, match="needs the opponent's moves"):
        game.rounds()


def test_two_columns_without_a_header_are_not_one_persons_moves(read):
    with pytest.raises(CommandError, match="found neither"):
        read("R,P\nP,S\nS,S")


def test_several_peoples_own_moves_are_read_once_the_user_says_so(read):
    text = "player,round,move\nann,1,R\nbob,1,P\ncy,1,S\nann,2,P"
    with pytest.raises(CommandError, match=r"--columns opponent_move= round=$"):
        read(text)
    games = read(text, columns={"opponent_move": "", "round": ""}).games
    assert [game.player_moves for game in games] == [b"\0\1", b"\1", b"\2"]


def test_round_numbers_that_start_again_begin_another_game(read):
    rows = (f"{n},rock,paper,loss" for length in (12, 15, 11) for n in range(1, length + 1))
    contents = read("\n".join(["round,player_move,computer_move,result", *rows]))
    assert [len(game.player_moves) for game in contents.games] == [12, 15, 11]
    assert "start again at lines 14, 29" in contents.notes[0]


def test_so_they_do_where_a_round_has_two_rows(read):
    games = read(PAIRS + match("cy", "di") + match("ann", "bob", "PRR")).games
    assert [game.player_moves for game in games if game.player == "ann"] == [b"\0\1", b"\1\0\0"]
