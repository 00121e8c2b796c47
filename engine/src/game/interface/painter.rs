//! Paints skins and words in one object's own pixels.

use glam::{DMat2, DVec2};

use super::tree::{bounds, unmirrored};
use crate::{
    color::Color,
    draw::{Depth, DrawList, Label, Sprite},
    math::{Transform, vector},
    media::Image,
    settings::Skin,
    world::{Obj, World},
};

/// The width of a border, in heights of the theme's text.
const BORDER: f64 = 0.08;

/// A skin with all that it leaves unset filled in.
#[derive(Clone, Copy)]
pub(super) struct Paint<'a> {
    /// The skin whose picture is used.
    picture: &'a Skin,
    color: Color,
    border: Option<Color>,
}

impl<'a> Paint<'a> {
    /// A widget's own skin over the theme's. `plain` is for where neither has a colour or a picture.
    pub fn of(own: &'a Skin, theme: &'a Skin, plain: Color) -> Self {
        let picture = if own.sprite.is_empty() { theme } else { own };
        let color = own.color.or(picture.color).unwrap_or(if picture.sprite.is_empty() { plain } else { Color::WHITE });
        Self { picture, color, border: own.border.or(theme.border) }
    }
}

pub(super) struct Painter<'a> {
    pub list: &'a mut DrawList,
    pub world: &'a World,
    transform: Transform,
    parallax: DVec2,
    depth: Depth,
}

impl<'a> Painter<'a> {
    pub fn new(list: &'a mut DrawList, world: &'a World, object: Obj) -> Self {
        let transform = unmirrored(world.blended(object, world.transform(object), list.view().blend));
        let (parallax, depth) = (world.parallax(object, [1.0; 2]), Depth { z_index: 0, y: 0.0, object });
        Self { list, world, transform, parallax, depth }
    }

    /// The top-left and bottom-right of a box in pixels of the picture.
    pub fn in_picture(&self, corner: DVec2, size: DVec2) -> Option<[DVec2; 2]> {
        let (lens, rect) = (self.list.lens(self.parallax, [false; 2])?, bounds(self.transform, corner, size));
        Some([rect.min, rect.max].map(|corner| lens.place(vector(corner))))
    }

    /// Lays a colour over the whole of the player's picture.
    pub fn cover(&mut self, color: Color) {
        if self.list.view().is_players && self.list.lens(self.parallax, [false; 2]).is_some() {
            self.list.as_one_batch(Some(self.depth), |list| list.cover(color));
        }
    }

    pub fn paint(&mut self, paint: Paint, corner: DVec2, size: DVec2) {
        let Paint { picture, color, border } = paint;
        if picture.sprite.is_empty() {
            self.fill(corner, size, color);
            return border.into_iter().for_each(|color| self.outline(corner, size, color));
        }
        let found = self.world.content().assets.image(&picture.sprite);
        let found = found.map(|image| (image, picture.region.unwrap_or(image.whole())));
        let placeholder = (Image::placeholder(), Image::placeholder().whole());
        let (image, region @ [.., width, height]) =
            found.filter(|(image, region)| image.holds(*region)).unwrap_or(placeholder);
        let borders = picture.slice.unwrap_or([width, height, width, height].map(|side| side / 3));
        let sprite = Sprite { image, region, ..self.plain_sprite(corner, size, color) };
        self.list.sliced_sprite(self.depth, &sprite, borders, picture.tiled);
    }

    fn plain_sprite(&self, corner: DVec2, size: DVec2, color: Color) -> Sprite<'static> {
        let (transform, parallax, image) = (self.transform, self.parallax, Image::white());
        let (region, flip, repeat) = (image.whole(), [false; 2], [false; 2]);
        Sprite { image, region, transform, corner, size, flip, color, parallax, repeat }
    }

    pub fn fill(&mut self, corner: DVec2, size: DVec2, color: Color) {
        if color.0[3] == 0 {
            return;
        }
        if self.transform.rotation != 0.0 {
            return self.list.sprite(self.depth, &self.plain_sprite(corner, size, color));
        }
        // Each edge is rounded by itself, so that boxes which touch leave no gap.
        let picture = self.list.view().size.as_dvec2();
        let is_in_view = |[min, max]: &[DVec2; 2]| min.cmplt(max.min(picture)).all() && max.cmpgt(DVec2::ZERO).all();
        if let Some([min, max]) = self.in_picture(corner, size).filter(is_in_view) {
            self.list.as_one_batch(Some(self.depth), |list| list.fill(min, max - min, color));
        }
    }

    /// The width of a thin line.
    pub fn line_width(&self) -> f64 {
        (BORDER * self.world.content().project.text_size()).round().max(1.0)
    }

    /// Draws a thin line inside the edge of a box.
    pub fn outline(&mut self, corner: DVec2, size: DVec2, color: Color) {
        let width = self.line_width();
        let (across, down) = (DVec2::new(size.x, width), DVec2::new(width, size.y - 2.0 * width));
        self.fill(corner, across, color);
        self.fill(corner + DVec2::Y * (size.y - width), across, color);
        self.fill(corner + DVec2::Y * width, down, color);
        self.fill(corner + DVec2::new(size.x - width, width), down, color);
    }

    /// Writes one line, with smaller letters if it is wider than the `room`. Gives the width that it takes.
    pub fn write(&mut self, label: Label, room: f64) -> f64 {
        let (width, scale) = (label.layout().size().x, self.transform.scale.y);
        // The tolerance is for a button that has been given just the room that it asked for.
        let size = if width > room + 0.01 { label.size * room / width } else { label.size };
        let stretched = Transform { scale: DVec2::new(self.transform.scale.x / scale, 1.0), ..self.transform };
        let turn = DMat2::from_cols(stretched.offset(DVec2::X), stretched.offset(DVec2::Y));
        let position = vector(self.transform.position) + self.transform.offset(label.position);
        if turn.is_finite() {
            let label = Label { position, size: size * scale, parallax: self.parallax, ..label };
            self.list.turned_text(self.depth, &label, turn);
        }
        width.min(room)
    }
}
