"""A test skips only for want of a part, such as a browser. The run ends by naming those; CI allows none."""

from collections import Counter

import pytest


def pytest_addoption(parser):
    parser.addoption("--all-parts", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _judged((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _judged((yield), collector.config)


def _judged(report, config):
    if report.skipped and config.getoption("all_parts"):
        report.outcome, report.longrepr = "failed", f"A part is missing: {_reason(report)}"
    return report


def _reason(report):
    return report.longrepr[2].removeprefix("Skipped: ")


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter):
    if reasons := Counter(map(_reason, terminalreporter.stats.get("skipped", []))):
        terminalreporter.section("left out")
        for reason, count in reasons.most_common():
            terminalreporter.line(f"{count:5} {reason}")
        terminalreporter.line("`.ci/run` installs what is missing, and runs everything.")
