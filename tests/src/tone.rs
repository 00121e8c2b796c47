//! Sounds for tests, and an ear for them.

use std::f64::consts::TAU;

/// The samples in a second of a tone's file, and of a rendered mix.
const RATES: (u32, f64) = (16_000, 48_000.0);

/// A WAV file of one sine wave after another, each as hertz and seconds, at an amplitude of 0.25.
pub fn tone(notes: &[(f64, f64)]) -> Vec<u8> {
    let rate = f64::from(RATES.0);
    let samples = notes.iter().flat_map(|(hertz, seconds)| {
        (0..(seconds * rate) as u32).map(move |index| ((TAU * hertz * f64::from(index) / rate).sin() * 8192.0) as i16)
    });
    let data: Vec<u8> = samples.flat_map(i16::to_le_bytes).collect();
    let (length, word) = (data.len() as u32, u32::to_le_bytes);
    // Plain samples on one channel, of two bytes and sixteen bits each.
    let format = [[1, 0, 1, 0], word(RATES.0), word(2 * RATES.0), [2, 0, 16, 0]];
    [b"RIFF", &word(36 + length)[..], b"WAVEfmt ", &word(16), format.as_flattened(), b"data", &word(length), &data]
        .concat()
}

/// How much of a frequency there is in the left and the right of a mix, where 1 is a whole [`tone`] throughout.
pub fn strength(mix: &[[f32; 2]], hertz: f64) -> [f64; 2] {
    [0, 1].map(|side| {
        let turned = mix.iter().enumerate().map(|(index, frame)| {
            glam::DVec2::from_angle(TAU * hertz * index as f64 / RATES.1) * f64::from(frame[side])
        });
        turned.sum::<glam::DVec2>().length() * 8.0 / mix.len() as f64
    })
}
