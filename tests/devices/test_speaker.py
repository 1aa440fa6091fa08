import miniaudio

from pibuzz.devices import speaker
from tests.rig import eventually

AS_ALSA_NAMES_THEM = [
    "UACDemoV1.0, USB Audio",
    "snd_rpi_hifiberry_dac, HifiBerry DAC HiFi pcm5102a-hifi-0",
    "bcm2835 Headphones, bcm2835 Headphones",
    "Loopback, Loopback PCM",
    "vc4-hdmi-0, MAI PCM i2s-hifi-0",
]


def test_usb_i2s_and_the_jack_come_before_hdmi():
    assert [speaker.rank(name) for name in AS_ALSA_NAMES_THEM] == [0, 1, 2, 3, 4]


def test_the_device_asked_for_comes_first():
    assert "hdmi" in min(AS_ALSA_NAMES_THEM, key=lambda name: speaker.rank(name, "HDMI"))


def test_an_output_that_cannot_be_opened_is_passed_over_and_periods_are_short():
    periods, changes = [], []
    outputs = [
        speaker.Output("dead", miniaudio.Backend.WASAPI),
        speaker.Output("ok", miniaudio.Backend.NULL),
    ]

    def render(frames):
        periods.append(frames)
        return bytes(2 * frames)

    playing = speaker.Speaker(render, 22_050, lambda: outputs, lambda name, _: changes.append(name))
    eventually(lambda: len(periods) > 5 and changes)
    playing.close()
    assert changes == ["ok"]
    assert max(periods) <= 22_050 * 0.011


def test_looking_for_a_speaker_prints_no_alsa_noise(capfd):
    speaker.outputs()
    assert capfd.readouterr().err == ""
