"""The mixer's process, shown one card. `stage.through_alsa` leads that card to the sound server."""

from pibuzz.audio.mixer_process import worker
from pibuzz.devices import speaker


def one_card(wanted):
    import miniaudio

    card = miniaudio.ffi.new("ma_device_id *")
    miniaudio.ffi.memmove(card, b":0,0", 4)
    miniaudio.Devices.get_playbacks = lambda _: [{"name": "bench", "id": card}]
    return speaker.cards(wanted)


if __name__ == "__main__":
    worker.main(one_card)
