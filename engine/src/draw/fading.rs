//! Faint and hidden things, for tools that draw more or less than the player sees.

use glam::DVec2;

use super::{DrawList, Step};
use crate::{Obj, World};

impl DrawList {
    /// Multiplies the opacity of each object's pictures. At 0 they leave the list.
    pub fn fade(&mut self, opacity: impl Fn(Obj) -> f64) {
        self.fade_from(0, opacity);
    }

    fn fade_from(&mut self, first: usize, opacity: impl Fn(Obj) -> f64) {
        let mut index = 0;
        self.steps.retain(|(depth, step)| {
            index += 1;
            let share = depth.filter(|_| index > first).map_or(1.0, |depth| opacity(depth.object));
            match step {
                _ if share == 1.0 => {}
                Step::Quads(range) => {
                    let quads = &mut self.quads[range.start as usize..range.end as usize];
                    quads.iter_mut().for_each(|quad| quad.color = quad.color.faded(share));
                }
                Step::Tiles(layer) => {
                    let tiles = &mut self.tile_layers[*layer as usize];
                    tiles.color = tiles.color.faded(share);
                }
            }
            share > 0.0
        });
    }

    /// Adds another world in front, moved by `offset` and without its backgrounds, with an opacity for each of its
    /// objects. They are not among [`Self::pictures`].
    pub fn add_faint(&mut self, world: &World, offset: DVec2, opacity: impl Fn(Obj) -> f64) {
        let first = self.steps.len();
        self.last_room = Some(offset);
        self.add_world(world);
        self.last_room = None;
        self.fade_from(first, opacity);
        self.steps[first..].iter_mut().for_each(|(depth, _)| *depth = None);
    }
}
