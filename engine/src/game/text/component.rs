//! The component that draws a text.

use std::{borrow::Cow, sync::Arc};

use glam::{DMat2, DVec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fill_in_item;
use crate::{
    color::Color,
    content::Assets,
    draw::{Blend, Depth, DrawList, Label, Style},
    math::{Anchor, LIMIT, Rect, Transform, point, vector},
    schema::Role,
    shader::ShaderValues,
    value::Value,
    world::{Component, Handle, World},
};

/// Draws text, sharp at any size of window. It turns and scales with its object, and never mirrors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Text {
    /// What it says. `{score}` shows that variable, `{score:05}` and `{time:.1}` so many digits, and `{key:jump}` the key or button that the player uses.
    #[schemars(extend("format" = "multiline", "translate" = true))]
    pub text: String,
    /// Whether it reads the tags `[color=#f00]`, `[wave]`, `[shake]`, `[icon=PATH]` and `[key=ACTION]`.
    pub markup: bool,
    /// A TrueType or OpenType font. Empty is the project's.
    #[schemars(extend("format" = "font"))]
    pub font: String,
    /// The height of a line.
    #[schemars(range(min = 1, max = 1000), extend("unit" = "px", "slider" = [4, 96]))]
    pub size: f64,
    /// The colour of the letters.
    pub color: Color,
    /// The colour of a line around the letters, which keeps them readable on any background. It fades with them.
    pub outline: Option<Color>,
    /// The point of the block of text that sits at the object's position. Lines are aligned to the same side.
    pub anchor: Anchor,
    /// Lines wrap between words at this width.
    #[schemars(range(min = 1), extend("unit" = "px"))]
    pub width: Option<f64>,
    /// The fraction of its letters that show. Tween it from 0 to 1 for a typewriter.
    #[schemars(range(min = 0, max = 1), extend("slider" = [0, 1]))]
    pub reveal: f64,
    /// Higher is drawn in front.
    #[schemars(extend("group" = "Depth"))]
    pub z_index: i32,
    /// How much it scrolls with the camera: 1 is with the level, 0 is fixed to the screen.
    #[schemars(extend("unit" = "×"))]
    pub parallax: [f64; 2],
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
}

impl Default for Text {
    fn default() -> Self {
        Self {
            text: "Text".into(),
            markup: false,
            font: String::new(),
            size: 16.0,
            color: Color::WHITE,
            outline: None,
            anchor: Anchor::TopLeft,
            width: None,
            reveal: 1.0,
            z_index: 0,
            parallax: [1.0; 2],
            blend: Blend::Normal,
            unlit: false,
            material: String::new(),
            material_values: ShaderValues::new(),
        }
    }
}

impl Text {
    /// What it says now, as markup.
    pub fn filled_in<'a>(&'a self, world: &'a World, me: Handle<Self>) -> Cow<'a, str> {
        match &world.state(me).given {
            Some(given) => Cow::Borrowed(&given.markup),
            None => fill_in_item(world, &self.text, self.markup, &world.state(me).item),
        }
    }

    /// Its label at the origin, unscaled and with every letter shown, for what it [says now](Self::filled_in).
    pub fn label<'a>(&'a self, world: &'a World, me: Handle<Self>, filled_in: &'a str) -> Label<'a> {
        let Self { anchor, color, outline, .. } = *self;
        let width = self.width.or(world.state(me).layout_width);
        let plain = Label::new(filled_in, world.content().fonts(&self.font), self.size);
        Label { markup: true, width, anchor, color, outline, ..plain }
    }

    fn letters_shown(&self, label: &Label) -> Option<usize> {
        // The nudge keeps a share such as 3/10 of 10 letters from being rounded down to 2.
        (self.reveal < 1.0).then(|| (self.reveal * label.layout().letter_count() as f64 + 1e-6) as usize)
    }
}

/// A text in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct TextState {
    /// The opacity that its colour is rounded from.
    #[serde(rename = "_opacity", skip_serializing_if = "Option::is_none")]
    pub(crate) exact_opacity: Option<f64>,
    /// What `{item}` stands for. The interface sets this and the next from its own state.
    #[serde(skip)]
    pub(crate) item: Value,
    /// The width that a Layout has given it, at which it wraps unless it has a `width` of its own.
    #[serde(skip)]
    pub(crate) layout_width: Option<f64>,
    /// What it shows in place of its own text. The dialogue box sets this from its own state.
    #[serde(skip)]
    pub(crate) given: Option<GivenText>,
}

/// Words that are already translated and filled in.
#[derive(Clone, Debug)]
pub(crate) struct GivenText {
    pub markup: Arc<str>,
    /// How many of its letters are drawn, if not all.
    pub letters_shown: Option<usize>,
}

impl Component for Text {
    type State = TextState;
    const NAME: &'static str = "Text";
    const ROLE: Role = Role::TEXT.with(Role::COSMETIC);
    const HEARS_TRIGGERS: bool = false;

    fn review(&self, assets: &Assets) -> Vec<(String, String)> {
        assets.review_material(&self.material, &self.material_values)
    }

    fn updates(&self, _: &TextState) -> bool {
        false
    }

    fn picture_extent(&self, world: &World, me: Handle<Self>) -> Option<Rect> {
        let (object, words) = (world.owner(me), world.translate(&self.text));
        let can_grow = words.contains('{') || words.contains("[key") || world.state(me).given.is_some();
        if can_grow || world.is_on_screen(object) {
            return None;
        }
        let Transform { position, scale, .. } = world.transform(object);
        let reach = self.label(world, me, words).reach() * scale.abs().max_element();
        let reach = point(DVec2::splat(reach.min(16.0 * LIMIT)));
        Some(Rect { min: position - reach, max: position + reach })
    }

    fn picture_parallax(&self) -> DVec2 {
        self.parallax.into()
    }

    fn draw_all(world: &World, list: &mut DrawList) {
        world.for_each_in_view::<Self>(list, |list, me, _, text| text.draw(world, me, list));
    }

    fn draw(&self, world: &World, me: Handle<Self>, list: &mut DrawList) {
        let object = world.owner(me);
        let transform = world.blended(object, world.transform(object), list.view().blend);
        let scale = transform.scale.y.abs();
        // Letters are made for their height, and then stretched to their width.
        let stretched = Transform { scale: DVec2::new(transform.scale.x.abs() / scale, 1.0), ..transform };
        let turn = DMat2::from_cols(stretched.offset(DVec2::X), stretched.offset(DVec2::Y));
        let depth = Depth { z_index: self.z_index, y: world.position(object).y, object };
        let filled_in = self.filled_in(world, me);
        let unscaled = self.label(world, me, &filled_in);
        let label = Label {
            letters_shown: world
                .state(me)
                .given
                .as_ref()
                .map_or_else(|| self.letters_shown(&unscaled), |it| it.letters_shown),
            position: vector(transform.position),
            size: self.size * scale,
            width: unscaled.width.map(|width| width * scale),
            parallax: world.parallax(object, self.parallax),
            ..unscaled
        };
        let style = Style {
            blend: self.blend,
            unlit: self.unlit,
            material: list.material(object, world.content().assets.shader(&self.material), &self.material_values),
            is_antialiased: turn != DMat2::IDENTITY,
            ..Style::default()
        };
        let draw = |list: &mut DrawList| list.with_style(style, |list| list.turned_text(depth, &label, turn));
        list.with_parallax(label.parallax, self.z_index, draw);
    }
}
