"""Powers the guest off from the box's menu. If this script ends by itself, that has failed."""

import time

from tests.pretend_pi.guest import pi

pi.sh("tar -C / -xf /tmp/installed.tar && systemctl daemon-reload && systemctl start pibuzz")
# In `resume`, the menu has the scores, volume, language and how to play before it.
pi.tap("menu", "no", "no", "no", "no", "yes", "yes")
time.sleep(pi.PATIENCE)
raise SystemExit("The guest is still running.")
