from tests.pretend_pi.guest import pi, races


def test_200_races_that_a_stopped_daemon_sleeps_through():
    pi.wait_until_running()
    assert races.wrong_winners(200) == []
    assert "GpiochipFactory" in pi.journal()
