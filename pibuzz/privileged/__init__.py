"""The services that run as root, and the sockets and files through which the daemon meets them."""

from pathlib import Path

WIFI_SOCKET = Path("/run/pibuzz-wifi.socket")
REPORT_SOCKET = Path("/run/pibuzz-report.socket")
LACKING = Path("/run/pibuzz-extras/lacking")  # where systemd/extras.sh notes what it waits for

# From a range that is reserved for examples, so that no home network on a cable has it too. Nor is
# it private, which some Android phones take as "no internet" without looking for a page to show.
HOTSPOT_ADDRESS = "192.0.2.1"

LARGEST_REPORT = 64_000  # bytes
REPORT_WRITTEN = b"written\n"
