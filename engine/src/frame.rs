//! Turns a world into a frame: where the view is, and what is drawn in which order.

use glam::{DVec2, UVec2};

use crate::{
    color::Color,
    content::Content,
    draw::{DrawList, ImageStyles, View},
    game::{
        camera::Slide,
        effects::draw_released_particles,
        flow::{self, Mode, TransitionStyle},
        interface, lights, scenes, shaders,
    },
    math::{LIMIT, Point, Rect, point, vector},
    settings::{Art, Scaling},
    world::{Obj, World},
};

impl View {
    /// What the player sees in a target, fitted as the project's `scaling` says.
    pub fn players(world: &World, target: UVec2, blend: f64) -> Self {
        let scaling = world.content().project.scaling;
        let view = Self::fitted(world, target, blend, if scaling == Scaling::Whole { 0.0 } else { 1.0 });
        if scaling != Scaling::Expand {
            return view;
        }
        let margin = view.corner.as_dvec2();
        Self { corner: UVec2::ZERO, size: target, origin: view.origin - margin, margin, ..view }
    }

    /// The same for a small target, such as a panel: a whole number is kept only if it wastes little of the room.
    pub fn filling(world: &World, target: UVec2, blend: f64) -> Self {
        Self::fitted(world, target, blend, 0.8)
    }

    /// A whole-numbered scale is used if it is at least this share of the one that fits.
    fn fitted(world: &World, target: UVec2, blend: f64, least_share: f64) -> Self {
        let project = &world.content().project;
        let own = project.view_size().as_dvec2();
        let fit = (target.as_dvec2() / own).min_element();
        let screen_scale =
            if project.view.is_some() && fit >= 1.0 && fit.floor() >= fit * least_share { fit.floor() } else { fit };
        let size = (own * screen_scale).round().as_uvec2().min(target);
        let camera = world.camera_view(blend);
        let scale = screen_scale * camera.zoom;
        let round = |value: f64| (value * scale + 0.5).floor();
        let origin = [0, 1].map(|axis| match (camera.followed[axis], camera.top_left[axis]) {
            (Some(target), edge) => round(target) - round(target - edge + 1e-4),
            (None, edge) => round(edge),
        });
        let room = world.scene().settings.world_position.map_or(DVec2::ZERO, DVec2::from);
        // Measured from the middle of the view, so that zooming leaves the horizon where it is.
        let middle = world.scene().settings.parallax_origin.map_or(own / 2.0, DVec2::from);
        Self {
            lined_up: middle - own / camera.zoom / 2.0,
            corner: (target - size) / 2,
            origin: origin.into(),
            scroll: camera.top_left - Slide::of(world).map_or(DVec2::ZERO, |slide| slide.background_lag(world, blend)),
            endless_scroll: camera.top_left + room,
            margin: DVec2::ZERO,
            shows_hidden: false,
            is_players: true,
            size,
            scale,
            blend,
            screen_scale,
        }
    }
}

impl DrawList {
    /// Replaces the list with a picture of the world.
    pub fn build(&mut self, world: &World, view: View) {
        let background = world.scene().settings.background.unwrap_or(world.content().project.background);
        self.begin(view, world.tick() as f64 * world.dt(), world.dt(), background);
        self.image_styles = image_styles(world.content());
        self.lighting = match Slide::of(world) {
            _ if self.hides_lighting => None,
            Some(slide) => {
                let last = &slide.last_room.scene().settings;
                lights::lighting_between(last, &world.scene().settings, slide.progress(world, view.blend))
            }
            None => lights::lighting(&world.scene().settings),
        };
        if view.is_players && !self.hides_lighting {
            shaders::add_post_effects(self, world);
        }
        match Slide::of(world) {
            Some(slide) => draw_both_rooms(self, world, slide),
            None => draw_objects(self, world),
        }
        draw_released_particles(self, world);
        if view.is_players {
            self.as_hud(|list| draw_transition(list, world));
        }
    }

    /// Adds another world in front, moved by `offset` and without its backgrounds, with an opacity for each of its
    /// objects. They are not among [`Self::pictures`].
    pub fn add_faint(&mut self, world: &World, offset: DVec2, opacity: impl Fn(Obj) -> f64) {
        self.add_faded(|list| list.add_other_room(offset, false, |list| draw_objects(list, world)), opacity);
    }

    /// [`Self::add_faint`], cut off at a box in that world's own coordinates.
    pub fn add_clipped(&mut self, world: &World, offset: DVec2, area: Rect, opacity: impl Fn(Obj) -> f64) {
        let draw = |list: &mut Self| list.clipped_to(area, |list| draw_objects(list, world));
        self.add_faded(|list| list.add_other_room(offset, false, draw), opacity);
    }
}

fn image_styles(Content { project, assets, .. }: &Content) -> ImageStyles {
    let special = project.images.iter().filter_map(|settings| {
        let is_smooth = settings.art.unwrap_or(project.art) == Art::Smooth;
        Some((assets.image(&settings.image)?.id, is_smooth, assets.image(&settings.normal_map).cloned()))
    });
    ImageStyles::new(project.art == Art::Smooth, special)
}

fn draw_transition(list: &mut DrawList, world: &World) {
    let covered = scenes::fade(world);
    if covered <= 0.0 {
        return;
    }
    let (view, size) = (*list.view(), list.view().size.as_dvec2());
    match scenes::transition_style(world) {
        TransitionStyle::Wipe => {
            let width = (covered * size.x).round();
            let left = if matches!(flow::mode(world), Mode::FadingOut(_)) { 0.0 } else { size.x - width };
            list.fill(DVec2::new(left, 0.0), size.with_x(width), Color::BLACK);
        }
        TransitionStyle::Circle => {
            let player = world.player().map(|player| vector(world.feet(player)) * view.scale - view.origin);
            let center = player.unwrap_or(size / 2.0).clamp(DVec2::ZERO, size);
            list.cover_around(center, (1.0 - covered) * center.max(size - center).length(), Color::BLACK);
        }
        TransitionStyle::Fade | TransitionStyle::None => list.cover(Color::BLACK.faded(covered)),
    }
}

fn draw_objects(list: &mut DrawList, world: &World) {
    shaders::note_material_values(list, world);
    let draw = |list: &mut DrawList| {
        interface::draw_with(list, world, |list| world.draw_components(list));
        lights::add_tile_lights(list, world);
    };
    list.add_sorted(draw, |object| world.rank(object), |object| world.sort_key(object));
}

fn draw_both_rooms(list: &mut DrawList, world: &World, slide: &Slide) {
    list.tile_clip = own_side(world, &slide.last_room, slide.offset);
    draw_objects(list, world);
    list.tile_clip = own_side(&slide.last_room, world, -slide.offset);
    list.add_other_room(slide.offset, true, |list| draw_objects(list, &slide.last_room));
    list.tile_clip = None;
    list.interleave_rooms();
}

/// All that lies on one room's side of its edge with another, whose coordinates `offset` turns into its own. Rooms
/// often have tiles past their bounds, which must not be drawn over the neighbour.
fn own_side(room: &World, other: &World, offset: DVec2) -> Option<Rect> {
    let (own, other) = (room.scene().bounds()?, other.scene().bounds()?.moved(point(offset)));
    let far = point(DVec2::splat(8.0 * LIMIT));
    Some(Rect {
        min: Point::select(own.min.cmpge(other.max), own.min, -far),
        max: Point::select(own.max.cmple(other.min), own.max, far),
    })
}
