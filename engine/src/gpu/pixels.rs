//! Prepares an image's pixels for the GPU.

use glam::UVec2;

/// Rows of red, green, blue and opacity.
pub(super) struct Pixels {
    pub size: UVec2,
    pub bytes: Vec<u8>,
}

impl Pixels {
    /// Multiplies colours by their opacity, so that what cannot be seen gives no fringe when pixels are mixed.
    pub fn premultiply(&mut self) {
        for [colors @ .., opacity] in self.bytes.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255) {
            *colors = colors.map(|color| ((u32::from(color) * u32::from(*opacity) + 127) / 255) as u8);
        }
    }

    /// The next mip level: half the size, with each pixel the mean of four.
    pub fn halved(&self) -> Self {
        let (size, old) = ((self.size / 2).max(UVec2::ONE), self.bytes.as_chunks::<4>().0);
        let mut bytes = Vec::with_capacity(4 * size.element_product() as usize);
        for y in 0..size.y {
            for x in 0..size.x {
                let four = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|step| {
                    let at = (2 * UVec2::new(x, y) + step).min(self.size - 1);
                    old[(at.y * self.size.x + at.x) as usize]
                });
                let sum = |channel: usize| four.iter().map(|pixel| u32::from(pixel[channel])).sum::<u32>();
                bytes.extend([0, 1, 2, 3].map(|channel| ((sum(channel) + 2) / 4) as u8));
            }
        }
        Self { size, bytes }
    }
}
