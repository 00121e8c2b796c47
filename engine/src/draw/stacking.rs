//! Gives pictures that have been added another depth, a window and an opacity. The interface draws its trees this way.

use glam::{DVec2, Vec2};
use ledge_script::Obj;

use super::{Batch, DrawList, Quad};
use crate::color::Color;

/// Further down than any object can be, so that what is stacked is in front of all else with its `z_index`.
const FIRST_Y: f64 = 1e12;

/// How an object's pictures are drawn as part of a group.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stacking {
    pub z_index: i32,
    /// At an equal `z_index`, higher is in front.
    pub order: usize,
    /// The top-left and bottom-right of the part of the picture that they may cover, if not all.
    pub clip: Option<[DVec2; 2]>,
    pub opacity: f64,
    /// The colour that white letters get.
    pub ink: Option<Color>,
}

impl Stacking {
    /// The same, seen through one more window.
    pub fn clipped(self, window: Option<[DVec2; 2]>) -> Self {
        let both = self.clip.zip(window).map(|([min, max], [low, high])| [min.max(low), max.min(high)]);
        Self { clip: both.or(self.clip).or(window), ..self }
    }
}

fn reaches_into(quad: &Quad, [min, max]: [DVec2; 2]) -> bool {
    let corner = quad.origin + quad.across.min(Vec2::ZERO) + quad.down.min(Vec2::ZERO);
    let opposite = corner + quad.across.abs() + quad.down.abs();
    corner.as_dvec2().max(min).cmplt(opposite.as_dvec2().min(max)).all()
}

impl DrawList {
    /// How many batches have been added.
    pub(crate) fn batch_count(&self) -> usize {
        self.batches.len()
    }

    /// Applies each object's stacking to its batches, from the `first` on. Those that are clipped away leave the list.
    pub(crate) fn restack(&mut self, first: usize, stacking_of: impl Fn(Obj) -> Option<Stacking>) {
        let mut kept = first;
        for index in first..self.batches.len() {
            let stacked = &mut self.batches[index];
            if let Some(stacking) = stacked.object().and_then(&stacking_of) {
                (stacked.z_index, stacked.y) = (stacking.z_index, FIRST_Y + stacking.order as f64);
                if let Batch::Quads(range) = stacked.batch()
                    && !self.restyle(range.start as usize..range.end as usize, stacking)
                {
                    continue;
                }
            }
            self.batches.swap(kept, index);
            kept += 1;
        }
        self.batches.truncate(kept);
    }

    /// Tells whether any of these quads can still be seen.
    fn restyle(&mut self, quads: std::ops::Range<usize>, stacking: Stacking) -> bool {
        if stacking.clip.is_some_and(|clip| !self.quads[quads.clone()].iter().any(|quad| reaches_into(quad, clip))) {
            return false;
        }
        if let Some(clip) = stacking.clip {
            let corners = clip.map(|corner| corner.as_uvec2().min(self.view.size));
            self.quad_clips.push((quads.start as u32..quads.end as u32, corners));
        }
        for quad in &mut self.quads[quads] {
            // Letters are the only pictures of a text that come from no file.
            if let (Some(ink), [255, 255, 255, alpha]) = (stacking.ink, quad.color.0)
                && self.images[quad.image as usize].path.is_empty()
            {
                quad.color = ink.faded(f64::from(alpha) / 255.0);
            }
            quad.color = quad.color.faded(stacking.opacity);
        }
        true
    }
}
