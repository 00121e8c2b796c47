//! The uniform values of a draw call.

use bytemuck::{Pod, Zeroable};
use glam::DVec2;

use super::lights::LightGrid;
use crate::{
    color::Color,
    draw::{DrawList, Style},
    shader::MAX_VALUES,
};

/// `LedgeLayer` in `quad.wgsl`, which describes the fields.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Layer {
    pub offset: [f32; 2],
    pub scale: [f32; 2],
    pub fraction: [f32; 2],
    pub whole: [f32; 2],
    picture_size: [f32; 2],
    pub snaps: f32,
    pub tint: [u8; 4],
    flash: [f32; 4],
    ambient: [f32; 3],
    light_bands: f32,
    light_scale: [f32; 2],
    light_offset: [f32; 2],
    world_offset: [f32; 2],
    world_scale: f32,
    time: f32,
    pub view_size: [f32; 4],
    values: [[f32; 4]; MAX_VALUES],
}

impl Layer {
    /// The distance between layers in their buffer: a multiple of the coarsest alignment that a device may ask for.
    pub const STRIDE: usize = size_of::<Self>().next_multiple_of(256);

    /// For sprites of the default style in a frame.
    pub fn plain(list: &DrawList) -> Self {
        let view = list.view();
        let mut layer = Self {
            scale: [1.0; 2],
            picture_size: view.size.as_vec2().into(),
            tint: [255; 4],
            world_offset: (view.origin / view.scale).as_vec2().into(),
            world_scale: view.scale.recip() as f32,
            time: list.shader_seconds() as f32,
            ..Self::zeroed()
        };
        if let Some(lighting) = list.lighting() {
            let ([red, green, blue, _], grid) = (lighting.ambient.shares(), LightGrid::new(view, lighting));
            layer.ambient = [red, green, blue];
            layer.light_bands = lighting.bands as f32;
            layer.light_offset = grid.share(DVec2::ZERO).as_vec2().into();
            layer.light_scale = (grid.share(DVec2::ONE) - grid.share(DVec2::ZERO)).as_vec2().into();
        }
        layer
    }

    pub fn styled(mut self, style: &Style) -> Self {
        self.flash = style.flash.map_or([0.0; 4], Color::shares);
        if let Some(material) = &style.material {
            self.values[..material.values.len()].copy_from_slice(&material.values);
        }
        self
    }
}
