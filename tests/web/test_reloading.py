from pibuzz.web import limits
from pibuzz.web.static_files import static_files


def test_the_limit_on_requests_lets_a_page_be_reloaded_five_times_at_once():
    files = len(static_files(simulator=False))  # more than any one page asks for
    assert 5 * files <= limits.REQUESTS.burst < limits.CONNECTIONS.burst
