"""Powers the guest off from the box's menu. If this script ends by itself, that has failed."""

import time

from tests.pretend_pi.guest import menu, pi, saves

pi.wait_until_running()
pi.start_a_quiz("p1", "p2")
saves.reach("open")
menu.take("power_off")
pi.tap("yes")
time.sleep(pi.PATIENCE)
raise SystemExit("The guest is still running.")
