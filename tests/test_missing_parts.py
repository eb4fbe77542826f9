import pytest

SKIPS = {
    "a test": "import pytest\ndef test_it():\n    pytest.skip('no Chromium')",
    "a module": "import pytest\npytest.importorskip('no_such_module', reason='no Chromium')",
}


@pytest.fixture(params=SKIPS)
def run(request, pytester):
    pytester.makepyfile(test_needy=SKIPS[request.param], test_plain="def test_it():\n    pass")
    return lambda *flags: pytester.runpytest_inprocess("-p", "tests.missing_parts", *flags)


def test_a_run_ends_by_naming_what_it_left_out(run):
    result = run()
    assert result.ret == 0
    result.stdout.fnmatch_lines(["* left out *", "*1 no Chromium", "`.ci/run` installs*"])


def test_with_all_parts_a_missing_one_is_a_failure(run):
    result = run("--all-parts")
    assert result.ret != 0
    result.stdout.fnmatch_lines(["A part is missing: no Chromium"])
