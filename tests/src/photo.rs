//! Pictures of a world, drawn by the real renderer with no window.

use std::sync::LazyLock;

use image::RgbaImage;
use ledge_engine::{
    World,
    draw::{DrawList, View},
    gpu::{FORMAT, Gpu, Renderer},
};

/// A renderer and a draw list, kept from picture to picture as a game keeps them.
pub struct Photographer {
    /// The renderer.
    pub renderer: Renderer,
    list: DrawList,
}

impl Default for Photographer {
    fn default() -> Self {
        static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().expect("`./run test` installs software Vulkan"));
        Self { renderer: Renderer::new(&GPU.device, &GPU.queue, FORMAT), list: DrawList::default() }
    }
}

impl Photographer {
    /// Draws a view, with its black bars if it has any.
    pub fn shoot(&mut self, world: &World, view: View) -> RgbaImage {
        self.list.build(world, view);
        self.renderer.photograph(&self.list, view.size + 2 * view.corner).expect("the picture can be drawn")
    }

    /// Draws what the player sees, at the size of the project's view.
    pub fn players_view(&mut self, world: &World) -> RgbaImage {
        self.shoot(world, View::players(world, world.content().project.view_size(), 1.0))
    }
}
