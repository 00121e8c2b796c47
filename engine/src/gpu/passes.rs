//! Plans a frame's passes: one, unless there are effects over the picture.

use std::ops::Range;

use glam::UVec2;

use super::{
    calls::{DrawCalls, Part},
    device::{Device, Offscreen},
};
use crate::{
    color::Color,
    draw::{Blend, DrawList, Glow, Material, PostPass, Style},
    shader::BLUR,
};

/// The height of the pictures that a glow is blurred in.
const GLOW_HEIGHT: u32 = 180;

/// Draw calls into one texture.
pub(super) struct Pass {
    /// The texture, if it is not the frame's target.
    pub offscreen: Option<Offscreen>,
    pub clear: Color,
    pub calls: Range<usize>,
}

/// The textures that effects read and write in turn. They are dropped while there are no effects.
#[derive(Default)]
pub(super) struct EffectTextures {
    pictures: [Option<Offscreen>; 2],
    glows: [Option<Offscreen>; 2],
}

pub(super) struct Planner<'a> {
    pub device: &'a Device,
    pub list: &'a DrawList,
    pub calls: &'a mut DrawCalls,
    pub textures: &'a mut EffectTextures,
    pub passes: Vec<Pass>,
}

impl Planner<'_> {
    pub fn plan(mut self, has_bars: bool) -> Vec<Pass> {
        let (list, effects) = (self.list, self.list.post_passes());
        // Clearing to the background is far cheaper than drawing it, but would paint over any black bars.
        let is_cleared = list.lighting().is_none() && (!has_bars || !effects.is_empty());
        let clear = if is_cleared { list.background() } else { Color::BLACK };
        if effects.is_empty() {
            *self.textures = EffectTextures::default();
            self.begin(None, clear);
            self.calls.add_list(list, Part::All, is_cleared);
        } else {
            let (under, over): (Vec<_>, Vec<_>) = effects.iter().partition(|effect| !effect.is_over_hud);
            let mut source = self.picture(0);
            self.begin(Some(source.clone()), clear);
            self.calls.add_list(list, if under.is_empty() { Part::All } else { Part::World }, is_cleared);
            for (number, effect) in (1..).zip(under.iter().chain(&over)) {
                let target = (number < effects.len()).then(|| self.picture(number % 2));
                self.apply(effect, &source, target.clone());
                if number == under.len() {
                    self.calls.add_list(list, Part::Hud, false);
                }
                source = target.unwrap_or(source);
            }
        }
        self.end_pass();
        self.passes
    }

    fn picture(&mut self, index: usize) -> Offscreen {
        self.device.offscreen(&mut self.textures.pictures[index], self.list.view().size, self.calls.pipelines.format)
    }

    fn end_pass(&mut self) {
        if let Some(pass) = self.passes.last_mut() {
            pass.calls.end = self.calls.calls.len();
        }
    }

    fn begin(&mut self, offscreen: Option<Offscreen>, clear: Color) {
        self.end_pass();
        let first = self.calls.calls.len();
        self.passes.push(Pass { offscreen, clear, calls: first..first });
    }

    /// Begins a pass that draws one texture into another.
    fn copy(&mut self, source: &Offscreen, target: Option<Offscreen>, material: Option<Material>) {
        self.begin(target, Color::BLACK);
        self.calls.add_full_picture(self.list, &source.textures, source.size, &Style { material, ..Style::default() });
    }

    fn apply(&mut self, effect: &PostPass, source: &Offscreen, target: Option<Offscreen>) {
        let material = Some(effect.material.clone());
        let Some(Glow { radius, strength }) = effect.glow else { return self.copy(source, target, material) };
        let size = (source.size / (source.size.y / GLOW_HEIGHT).max(1)).max(UVec2::ONE);
        let format = self.calls.pipelines.format;
        let [glow, spare] = self.textures.glows.each_mut().map(|kept| self.device.offscreen(kept, size, format));
        let blur = |x: f32, y: f32, gain: f32| {
            Some(Material { shader: BLUR.clone(), values: vec![[x, y, 0.0, 0.0], [gain; 4]] })
        };
        self.copy(source, Some(glow.clone()), material);
        self.copy(&glow, Some(spare.clone()), blur(radius, 0.0, 1.0));
        self.copy(&spare, Some(glow.clone()), blur(0.0, radius, strength));
        self.copy(source, target, None);
        self.calls.add_full_picture(self.list, &glow.textures, size, &Style { blend: Blend::Add, ..Style::default() });
    }
}
