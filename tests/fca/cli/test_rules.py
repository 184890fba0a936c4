import fca


def test_options_narrow_the_rules(command, tmp_path):
    fca.write(fca.Context.from_sets(["abc", "abc", "ab", "bd", "d"]), tmp_path / "baskets.cxt")
    sizes = ["--max-premise", 1, "--max-conclusion", 1, "--min-confidence", 0.6]
    wanted = ["--conclusion", "a", "--conclusion", "b", "--min-lift", 1.5]
    done = command("fca", "rules", "baskets.cxt", *sizes, *wanted)
    assert done.stdout == "c -> a  [support 2, confidence 1, lift 1.667]\n"
