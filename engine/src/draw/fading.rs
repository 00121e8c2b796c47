//! Faint and hidden things, for tools that draw more or less than the player sees.

use glam::{DVec2, UVec2};
use ledge_script::Obj;

use super::{Batch, DrawList, StackedBatch};
use crate::math::{Rect, vector};

impl DrawList {
    /// Multiplies the opacity of each object's pictures. At 0 they leave the list.
    pub fn fade(&mut self, opacity: impl Fn(Obj) -> f64) {
        self.fade_from(0, opacity);
    }

    fn fade_from(&mut self, first: usize, opacity: impl Fn(Obj) -> f64) {
        let mut index = 0;
        self.batches.retain(|stacked| {
            index += 1;
            let share = stacked.object().filter(|_| index > first).map_or(1.0, &opacity);
            match stacked.batch() {
                _ if share == 1.0 => {}
                Batch::Quads(range) => {
                    let quads = &mut self.quads[range.start as usize..range.end as usize];
                    quads.iter_mut().for_each(|quad| quad.color = quad.color.faded(share));
                }
                Batch::Tiles(layer) => {
                    let tiles = &mut self.tile_layers[layer as usize];
                    tiles.color = tiles.color.faded(share);
                }
            }
            share > 0.0
        });
    }

    /// Cuts off whatever `draw` adds outside a part of the room that is being drawn.
    pub(crate) fn clipped_to(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let Some(lens) = self.lens(DVec2::ONE, [false; 2]) else { return };
        let clip = [area.min, area.max].map(|at| lens.place(vector(at)).as_uvec2().min(self.view.size));
        let first = self.quads.len() as u32;
        self.tile_clip = Some(area);
        draw(self);
        self.tile_clip = None;
        // The runs must not overlap.
        self.quad_clips.retain(|(quads, _)| quads.start < first);
        self.quad_clips.push((first..self.quads.len() as u32, clip));
    }

    /// No quad with a lower index has a [clip](Self::clip_of).
    pub fn first_clipped_quad(&self) -> u32 {
        self.quad_clips.first().map_or(u32::MAX, |(quads, _)| quads.start)
    }

    /// The top-left and bottom-right of the part of the picture that the quad with an index may cover, if not all.
    #[inline]
    pub fn clip_of(&self, quad: u32) -> Option<[UVec2; 2]> {
        let index = self.quad_clips.partition_point(|(quads, _)| quads.end <= quad);
        self.quad_clips.get(index).filter(|(quads, _)| quads.contains(&quad)).map(|(_, clip)| *clip)
    }

    /// Has `draw` add pictures in front, with an opacity for each object. They are not among [`Self::pictures`].
    pub(crate) fn add_faded(&mut self, draw: impl FnOnce(&mut Self), opacity: impl Fn(Obj) -> f64) {
        let first = self.batches.len();
        // Its lights are left out.
        let lighting = self.lighting.take();
        draw(self);
        self.lighting = lighting;
        self.fade_from(first, opacity);
        for stacked in &mut self.batches[first..] {
            *stacked = StackedBatch::new(None, stacked.batch());
        }
    }
}
