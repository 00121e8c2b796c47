//! The background of a window, a card or a frame.

use super::widget::{enlist, widget};
use crate::{
    color::Color,
    content::Assets,
    schema::Role,
    world::{Component, Handle, World},
};

widget! {
    /// A box behind its object's children: a colour, or a picture whose corners keep their size. What is not set here
    /// comes from the project's `theme`. With a Layout beside it, it fits its children.
    pub struct Panel {
        /// Fills it, or tints its picture.
        color: Option<Color> = None,
        /// A thin line around it, if it has no picture.
        border: Option<Color> = None,
        /// The picture.
        #[schemars(extend("format" = "image"))]
        sprite: String = String::new(),
        /// The part of the picture to use, as x, y, width and height.
        #[schemars(extend("unit" = "px"))]
        region: Option<[u32; 4]> = None,
        /// The picture's left, top, right and bottom borders, which are not stretched. Unset, each is a third of it.
        #[schemars(inner(range(max = 8192)), extend("unit" = "px"))]
        slice: Option<[u32; 4]> = None,
        /// Repeats what lies between the borders, in place of stretching it.
        tiled: bool = false,
        /// The colour of the white Texts in it. Unset, it is the theme's.
        text_color: Option<Color> = None,
        /// Fades it and all that is in it.
        #[schemars(range(min = 0, max = 1), extend("slider" = [0, 1]))]
        opacity: f64 = 1.0,
        /// Dims the game behind it, and keeps the pointer from what is there.
        covers: bool = false,
        /// The colour that it dims the game with. Unset, it is the theme's.
        backdrop: Option<Color> = None,
    }
}

impl Component for Panel {
    type State = ();
    const NAME: &'static str = "Panel";
    const ROLE: Role = Role::COSMETIC;

    fn review(&self, assets: &Assets) -> Vec<(String, String)> {
        let fault = assets.image(&self.sprite).zip(self.region).and_then(|(image, region)| image.region_fault(region));
        fault.map(|cause| ("region".into(), cause)).into_iter().collect()
    }

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        enlist(world, me);
    }

    fn updates(&self, (): &()) -> bool {
        false
    }
}
