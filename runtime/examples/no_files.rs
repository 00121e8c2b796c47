//! A game made in Rust alone: run with the arrows, jump with Space, and climb the steps.

use std::sync::Arc;

use glam::DVec2;
use ledge_engine::{
    Color, Content, Registry, World,
    components::{BoxCollider2D, Camera, MovementType, PlayerController, Rigidbody2D, SpriteRenderer},
    content::ObjectTemplate,
};

fn block(name: &str, [x, y, width, height]: [f64; 4], color: Color) -> ObjectTemplate {
    ObjectTemplate::new(name, DVec2::new(x, y))
        .with(SpriteRenderer { size: Some([width, height]), color, ..SpriteRenderer::default() })
        .with(BoxCollider2D::default())
}

fn main() -> anyhow::Result<()> {
    let (grass, ember) = (Color::rgb(0x5a_a05a), Color::rgb(0xf0_8c3c));
    let player = block("player", [0.0, -48.0, 32.0, 48.0], ember)
        .with(Rigidbody2D { gravity: 1400.0, ..Rigidbody2D::default() })
        .with(PlayerController { movement_type: MovementType::Platformer, jump_force: 560.0, ..Default::default() })
        .with(Camera { target: "player".into(), ..Camera::default() });
    let floor = block("floor", [-2000.0, 0.0, 4000.0, 400.0], grass);
    let steps = (1..=6).map(f64::from).map(|n| block(&format!("step {n}"), [n * 180.0, n * -80.0, 110.0, 20.0], grass));

    let mut content = Content::empty(Arc::new(Registry::standard()));
    content.project.name = "No files".into();
    content.register_scene("main", steps.chain([player, floor]).collect());
    ledge_runtime::play(World::start(Arc::new(content), "main")?)
}
