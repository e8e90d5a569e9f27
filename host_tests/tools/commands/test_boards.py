from rps_tools.common import builds


def test_every_build_is_listed_with_its_wiring_and_downloads(computer):
    output = computer.succeeds("boards")
    for build in builds.load_all():
        assert f"{build.name}\n  {build.title}\n" in output
        assert all(line in output for line in build.wiring.splitlines())
        assert all(f"circuitpython.org/board/{board}/" in output for board in build.board_ids)


def test_one_build_can_be_shown_alone(computer):
    output = computer.succeeds("boards", "macropad")
    assert "KEY1" in output
    assert "GP13" not in output
    assert "choose from" in computer.fails("boards", "nonesuch")
