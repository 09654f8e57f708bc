import pytest

from spoof_table.drivers import system_health
from spoof_table.values.health import Health


@pytest.mark.parametrize(("alarm", "health"), [("0", Health.GOOD), ("1", Health.BAD)])
def test_under_voltage_is_read_from_the_pis_sensor(tmp_path, alarm, health):
    assert system_health.power(tmp_path).health is Health.NOTE
    (tmp_path / "hwmon1").mkdir()
    (tmp_path / "hwmon1/name").write_text("rpi_volt\n")
    (tmp_path / "hwmon1/in0_lcrit_alarm").write_text(f"{alarm}\n")
    assert system_health.power(tmp_path).health is health


def test_a_disk_that_is_nearly_full_is_a_fault(tmp_path, monkeypatch):
    monkeypatch.setattr(system_health, "LEAST_FREE_MB", 10**12)
    assert "MB free" in system_health.disk(tmp_path / "not yet").detail
    assert system_health.disk(tmp_path).health is Health.BAD
