"""From cues to samples: tones, cached speech, and the mixer that keeps the beat."""
