"""A small ext4 disk that stands in for the SD card. A card is passed around as its bytes."""

from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.pretend_pi.guest import pi, write_log

_IMAGE, _LOG = Path("/dev/shm/card"), Path("/dev/shm/card-writes")
_READER = Path("/mnt")


def blank():
    _IMAGE.unlink(missing_ok=True)
    # Initialised in full now, so that the kernel does not fill the log by doing it later.
    eagerly = "nodiscard,lazy_itable_init=0,lazy_journal_init=0"
    pi.sh(f"mkfs.ext4 -q -T default -E {eagerly} {_IMAGE} 16M")
    return _IMAGE.read_bytes()


@contextmanager
def mounted(card):
    """Gives the folder where a copy of the card is mounted. Mounting replays ext4's journal."""
    _IMAGE.write_bytes(card)
    pi.sh(f"mount -t ext4 -o loop {_IMAGE} {_READER}")
    try:
        yield _READER
    finally:
        pi.sh(f"umount {_READER}")


@contextmanager
def recorded_under_the_box(card, mount_options="defaults"):
    """Makes a copy of the card the box's data folder. The list it gives is filled at the end."""
    entries = []
    _IMAGE.write_bytes(card)
    pi.sh(f"rm -f {_LOG}; truncate --size 128M {_LOG}")
    with ExitStack() as cleanup:
        disk, log = (pi.sh(f"losetup --find --show {file}") for file in (_IMAGE, _LOG))
        cleanup.callback(pi.sh, f"losetup --detach {disk} {log}")
        sectors = len(card) // write_log.SECTOR
        pi.sh(f"dmsetup create card --table '0 {sectors} log-writes {disk} {log}'")
        cleanup.callback(pi.sh, "dmsetup remove --retry card")
        pi.sh(f"mount -t ext4 -o {mount_options} /dev/mapper/card {pi.STORE.parent}")
        cleanup.callback(pi.sh, f"umount {pi.STORE.parent}")
        yield entries
    entries += write_log.read(_LOG)


def mark():
    """Notes the present moment among the recorded writes."""
    pi.sh("dmsetup message card 0 mark now")
