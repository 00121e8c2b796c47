//! Passes over the finished picture.

use super::{DrawList, Material};

/// One effect over the whole picture.
#[derive(Clone, Debug)]
pub struct PostPass {
    /// What colours the picture.
    pub material: Material,
    /// Set for bloom: what the material gives is blurred and added to the picture, in place of replacing it.
    pub glow: Option<Glow>,
    /// Whether it comes after the HUD and the menus.
    pub is_over_hud: bool,
}

/// How bright parts are spread.
#[derive(Clone, Copy, Debug)]
pub struct Glow {
    /// How far, in pixels of the project's view.
    pub radius: f32,
    /// What they are multiplied by.
    pub strength: f32,
}

impl DrawList {
    /// The effects over the picture, in their order.
    pub fn post_passes(&self) -> &[PostPass] {
        &self.post_passes
    }
}
