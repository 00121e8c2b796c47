//! A layer of tiles, and changes to it in play.

mod changes;
mod drawing;
mod memory;
mod room_edges;
mod script_functions;

use std::sync::{Arc, LazyLock};

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    collision::SurfaceLayer,
    color::Color,
    content::Assets,
    draw::{Blend, DrawList},
    math::{LIMIT, Point, Rect, point},
    schema::Role,
    shader::ShaderValues,
    tiles::{CELLS_FIELD, TILEMAP_TYPE, TileGrid, TileLayer, Tileset},
    world::{Component, Facts, Handle, Reads, Registry, World},
};

/// A grid of tiles that draws and collides. The object's position is the top-left of cell (0, 0).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Tilemap {
    /// The size of a cell.
    #[schemars(inner(range(min = 1, max = 8192)), extend("unit" = "px"))]
    pub tile_size: [f64; 2],
    /// The tiles' pictures and shapes. Without one, the map has the blockout set.
    #[schemars(extend("format" = "tileset"))]
    pub tileset: String,
    /// Whether its tiles block and hurt. A layer with parallax never does.
    pub collides: bool,
    /// The collision layer that it is on.
    #[schemars(extend("names_layers" = true))]
    pub layer: String,
    /// Tints every tile.
    pub color: Color,
    /// Only the editor draws it, faintly. For collision that other layers give a picture to.
    pub editor_only: bool,
    /// Higher is drawn in front. Sprites of an equal value are in front of it.
    pub z_index: i32,
    /// How much it scrolls with the camera: 1 is with the level, 0 is fixed to the screen.
    #[schemars(extend("unit" = "×"))]
    pub parallax: [f64; 2],
    /// Whether its tileset's rules place tiles by its cells.
    pub uses_rules: bool,
    /// Keeps the cells that scripts change when the scene is reloaded, and in saved progress.
    pub remember_changes: bool,
    /// How it is mixed with what is behind it.
    #[schemars(extend("group" = "Light and material"))]
    pub blend: Blend,
    /// Ignores lighting, so it stays bright in the dark.
    pub unlit: bool,
    /// A `.wgsl` file that colours it.
    #[schemars(extend("format" = "shader"))]
    pub material: String,
    /// The material's values, where they are not its defaults.
    #[schemars(extend("values_of_shader" = "material"))]
    pub material_values: ShaderValues,
    /// Whether its solid tiles hide what is behind them from lights.
    pub casts_shadow: bool,
    /// The cells, a row to each string, with commas between them.
    pub rows: TileGrid,
}

impl Default for Tilemap {
    fn default() -> Self {
        Self {
            tile_size: [32.0; 2],
            tileset: String::new(),
            collides: true,
            layer: "tiles".into(),
            color: Color::WHITE,
            editor_only: false,
            z_index: 0,
            parallax: [1.0; 2],
            uses_rules: true,
            remember_changes: false,
            blend: Blend::Normal,
            unlit: false,
            material: String::new(),
            material_values: ShaderValues::new(),
            casts_shadow: true,
            rows: TileGrid::default(),
        }
    }
}

/// A map in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct TilemapState {
    /// Whether its cells have been changed in play.
    pub has_changed_cells: bool,
    /// Whether it has taken on the changes that were remembered for it.
    #[serde(rename = "_has_recalled")]
    has_recalled: bool,
}

impl Tilemap {
    /// Whether it takes part in collision.
    pub fn is_solid(&self) -> bool {
        self.collides && self.parallax == [1.0; 2]
    }

    fn cell_size(&self, scale: DVec2) -> Point {
        point((DVec2::from(self.tile_size) * scale.abs()).clamp(DVec2::splat(0.25), DVec2::splat(LIMIT)))
    }

    /// The box from cell (0, 0) around all its filled cells, on an object with this position and scale.
    pub fn extent(&self, position: DVec2, scale: DVec2) -> Option<Rect> {
        self.rows.extent(point(position), self.cell_size(scale))
    }

    /// The map as bodies find its surfaces, if it has any.
    fn surface_layer(&self, world: &mut World, me: Handle<Self>) -> Option<SurfaceLayer> {
        let has_surfaces = world.content().assets.tileset(&self.tileset)?.has_surfaces();
        (has_surfaces && world.is_running(me) && self.parallax == [1.0; 2]).then(|| SurfaceLayer {
            slot: me.slot(),
            class: world.collision_class(world.owner(me), &self.layer, &[], false),
            z_index: self.z_index,
            is_solid: self.collides,
            tiles: Self::layer(world, me),
        })
    }

    /// The map in its place in the world.
    pub fn layer(world: &World, me: Handle<Self>) -> TileLayer {
        static BLOCKOUT: LazyLock<Arc<Tileset>> = LazyLock::new(Arc::default);
        let (settings, object) = (world.settings(me), world.owner(me));
        let transform = world.transform(object);
        TileLayer {
            object,
            origin: transform.position,
            cell_size: settings.cell_size(transform.scale),
            grid: settings.rows.clone(),
            tileset: world.content().assets.tileset(&settings.tileset).unwrap_or(&BLOCKOUT).clone(),
        }
    }
}

impl Component for Tilemap {
    type State = TilemapState;
    const NAME: &'static str = TILEMAP_TYPE;
    const ROLE: Role = Role::TILE_LAYER;

    fn review(&self, assets: &Assets) -> Vec<(String, String)> {
        assets.review_material(&self.material, &self.material_values)
    }

    fn cells_mut(&mut self) -> Option<&mut TileGrid> {
        Some(&mut self.rows)
    }

    fn solid_cells(&self, scale: DVec2) -> Option<(&TileGrid, Point, &str)> {
        self.is_solid().then(|| (&self.rows, self.cell_size(scale), self.tileset.as_str()))
    }

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        if self.remember_changes && world.is_playing() && !world.state(me).has_recalled {
            world.state_mut(me).has_recalled = true;
            if let Some(rows) = memory::recall(world, me) {
                world.state_mut(me).has_changed_cells = true;
                // The change refreshes it again, with the new cells.
                return world.change(me, |map| map.rows = rows);
            }
        }
        let solid = world.is_running(me) && self.is_solid();
        let layer =
            solid.then(|| (Self::layer(world, me), world.collision_class(world.owner(me), &self.layer, &[], false)));
        world.collision.set_layer(me.slot(), layer);
        let surfaces = self.surface_layer(world, me);
        world.collision.set_surface_layer(me.slot(), surfaces);
    }

    fn reads(&self, _: &World, _: Handle<Self>, _: &mut Reads) {}

    fn facts(&self, world: &World, me: Handle<Self>, facts: &mut Facts) {
        if world.state(me).has_changed_cells {
            facts.add((world.id(world.owner(me)), CELLS_FIELD), self.rows.fingerprint() as u64);
        }
    }

    fn edited(&self, world: &mut World, me: Handle<Self>, old: &Self) {
        world.state_mut(me).has_changed_cells |= world.is_changed_in_play(me) && self.rows != old.rows;
    }

    fn updates(&self, _: &TilemapState) -> bool {
        false
    }

    fn draw(&self, world: &World, me: Handle<Self>, list: &mut DrawList) {
        drawing::draw(world, me, list);
    }
}

pub(super) fn register(registry: Registry) -> Registry {
    registry.with::<Tilemap>().with_script_functions(script_functions::declare)
}
