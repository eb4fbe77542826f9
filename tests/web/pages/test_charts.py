import datetime as dt

from rivalog.domain.predictions import CalibrationBin
from rivalog.reports import charts

DAYS = [dt.date(2026, 1, 1) + dt.timedelta(10 * number) for number in range(5)]


def test_a_value_holds_until_it_changes_and_a_missing_one_leaves_a_gap():
    chart = charts.steps({"Team": list(zip(DAYS, [30, 30, None, 20], strict=False))}, DAYS[-1])
    drawn = [(step.left, step.right, step.y, step.from_y) for step in chart.series["Team"]]
    assert drawn == [("0.00%", "50.00%", "25.00%", "25.00%"), ("75.00%", "100.00%", "50.00%", "50.00%")]
    assert [value for value, _ in chart.levels] == [0, 10, 20, 30, 40]


def test_no_roles_are_still_a_chart_and_no_looks_are_none():
    assert [value for value, _ in charts.steps({"All": [(DAYS[0], 0)]}, DAYS[0]).levels] == [0, 1, 2]
    assert charts.steps({"All": []}, DAYS[0]) is None


def test_any_move_shades_its_month_and_the_busiest_is_darkest():
    months = [dt.date(2026, month, 1) for month in (1, 2, 3)]
    (cells,) = charts.heat_map(["Acme"], months, {("Acme", months[1]): 1, ("Acme", months[2]): 90}).values()
    assert [cell.shade for cell in cells] == [0, 1, 5]
    assert cells[1].last_day == dt.date(2026, 2, 28)


def test_calibration_puts_what_happened_upwards():
    (bubble,) = charts.calibration([CalibrationBin(low=0.3, high=0.4, count=4, predicted=0.3, observed=0.75)])
    assert (bubble.x, bubble.y) == ("30.00%", "25.00%")
