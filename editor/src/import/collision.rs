//! Decides what collides: from the user's rules, from names, and from the outlines drawn on tiles.

use anyhow::{Result, bail};
use glam::{DVec2, UVec2};
use ledge_engine::{
    math::{Point, Rect},
    schema::suggest,
    tiles::Shape,
};
use serde_json::{Map, Value};

use super::{Cargo, IntGridChoice, Rule};

/// Words that say how something collides. The first line that has a word of a name decides. `ground` and `floor`
/// are not here, since a top-down game walks over them.
const WORDS: [(Shape, &[&str]); 5] = [
    (
        Shape::None,
        &["background", "bg", "back", "deco", "decor", "decoration", "shadow", "water", "air", "empty", "spawn"],
    ),
    (Shape::OneWay, &["oneway", "semisolid", "jumpthrough", "jumpthru"]),
    (Shape::Ladder, &["ladder", "vine", "rope", "climbable"]),
    (Shape::Hazard, &["hazard", "spike", "lava", "acid", "deadly", "kill", "death"]),
    (Shape::Solid, &["solid", "collision", "collider", "collide", "collidable", "wall", "platform", "obstacle"]),
];

/// The lower-case words of `OneWay_platforms2`, each without a plural's s.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (previous, letter) in " ".chars().chain(name.chars()).zip(name.chars()) {
        spaced.extend((previous.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
    }
    let words = spaced.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(|word| word.strip_suffix('s').unwrap_or(word).into()).collect()
}

/// The shape that a name such as `Spikes` or `one_way` suggests.
pub(super) fn shape_named(name: &str) -> Option<Shape> {
    let mut words = words(name);
    words.extend(words.windows(2).map(<[String]>::concat).collect::<Vec<_>>());
    WORDS.iter().find(|(_, known)| words.iter().any(|word| known.contains(&word.as_str()))).map(|(shape, _)| *shape)
}

/// The shape that a class, or a custom property such as `collides: true`, asks for.
pub(super) fn shape_declared(class: &str, properties: &Map<String, Value>) -> Option<Shape> {
    let flags =
        properties.iter().filter(|(_, value)| **value == true || *value == "true").map(|(name, _)| name.as_str());
    let shapes = flags.chain([class]).filter_map(shape_named).filter(|shape| *shape != Shape::None);
    shapes.min_by_key(|shape| *shape == Shape::Solid)
}

/// The side of the grid of points at which outlines are compared.
const SAMPLES: u32 = 16;

const OUTLINED: [Shape; 9] = [
    Shape::Solid,
    Shape::HalfBottom,
    Shape::HalfTop,
    Shape::SlopeUp,
    Shape::SlopeDown,
    Shape::SlopeUpLow,
    Shape::SlopeUpHigh,
    Shape::SlopeDownHigh,
    Shape::SlopeDownLow,
];

/// The shape nearest to what `covers` says of the points of a cell from (0, 0) to (1, 1), and whether it is the same.
pub(super) fn nearest_shape(covers: impl Fn(DVec2) -> bool) -> (Shape, bool) {
    const SIDE: f64 = 65_536.0;
    // Off the middle of its square, no point lies exactly on a slope.
    let point =
        |index| (UVec2::new(index % SAMPLES, index / SAMPLES).as_dvec2() + DVec2::new(0.5, 0.4)) / f64::from(SAMPLES);
    let samples: Vec<_> = (0..SAMPLES * SAMPLES).map(point).map(|at| (at, covers(at))).collect();
    if samples.iter().all(|(_, covered)| !covered) {
        return (Shape::None, false);
    }
    let misses = |shape: Shape| {
        let solid = shape.solid(Rect::new(Point::ZERO, Point::splat(SIDE as i64)), [false; 3]);
        let blocks =
            |at: DVec2| solid.is_some_and(|solid| solid.overlaps(Rect::new((at * SIDE).as_i64vec2(), Point::ONE)));
        samples.iter().filter(|(at, covered)| blocks(*at) != *covered).count()
    };
    let (misses, shape) =
        OUTLINED.map(|shape| (misses(shape), shape)).into_iter().min_by_key(|(misses, _)| *misses).unwrap_or_default();
    // Outlines are drawn by hand, so a few points may be off.
    (shape, misses < SAMPLES as usize / 2)
}

impl Rule {
    fn is_about_layer(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.trim().to_lowercase()
    }

    fn is_about(&self, choice: &IntGridChoice) -> bool {
        let (layer, value) = self.name.rsplit_once(':').unwrap_or((&choice.layer, &self.name));
        let is_value = value.parse() == Ok(choice.value) || value.eq_ignore_ascii_case(&choice.name);
        is_value && layer.eq_ignore_ascii_case(&choice.layer)
    }
}

impl Cargo<'_> {
    /// How the tiles and objects of a layer collide that do not say so themselves. `declared` is what the layer says.
    pub fn layer_shape(&mut self, name: &str, declared: Option<Shape>) -> Shape {
        let rules = &self.options.solid;
        let is_for_collision = words(name).iter().any(|word| word.starts_with("colli") || word == "solid");
        let may_guess = rules.is_empty() && (is_for_collision || !self.choices.has_collision_data);
        let ruled = rules.iter().rfind(|rule| rule.is_about_layer(name)).map(|rule| rule.shape);
        let guessed = shape_named(name).filter(|shape| may_guess && declared.is_none() && *shape != Shape::None);
        if let Some(shape) = guessed {
            let cause = "layers that collide as their names suggest, which --solid changes";
            self.guesses.add(cause, format_args!("{name}={}", word(shape)));
        }
        let shape = ruled.or(declared).or(guessed).unwrap_or(Shape::None);
        if self.choices.layers.iter().all(|known| !known.is_about_layer(name)) {
            self.choices.layers.push(Rule { name: name.trim().into(), shape });
        }
        shape
    }

    /// How an IntGrid value collides. It is solid unless a rule, its name or its layer's name says otherwise.
    pub fn int_grid_shape(&mut self, mut choice: IntGridChoice) -> Shape {
        let ruled = self.options.int_grid.iter().rfind(|rule| rule.is_about(&choice)).map(|rule| rule.shape);
        choice.shape = ruled.or(shape_named(&choice.name)).or(shape_named(&choice.layer)).unwrap_or(Shape::Solid);
        if ruled.is_none() {
            let name = if choice.name.is_empty() { choice.value.to_string() } else { choice.name.clone() };
            let cause = "IntGrid values that collide as their names suggest, which --intgrid changes";
            self.guesses.add(cause, format_args!("{}:{name}={}", choice.layer, word(choice.shape)));
        }
        self.choices.int_grid.push_mut(choice).shape
    }
}

fn word(shape: Shape) -> String {
    serde_json::json!(shape).as_str().unwrap_or_default().into()
}

/// Refuses rules that are about nothing, and warns if nothing collides.
pub(super) fn review_choices(cargo: &mut Cargo) -> Result<()> {
    let (layers, values) = (&cargo.choices.layers, &cargo.choices.int_grid);
    if let Some(rule) =
        cargo.given.solid.iter().find(|rule| !layers.iter().any(|layer| rule.is_about_layer(&layer.name)))
    {
        let hint = suggest(&rule.name, layers.iter().map(|layer| layer.name.as_str()));
        bail!("--solid: there is no layer {:?} to make solid{hint}", rule.name);
    }
    if let Some(rule) = cargo.given.int_grid.iter().find(|rule| !values.iter().any(|value| rule.is_about(value))) {
        let hint = suggest(&rule.name, values.iter().map(|value| value.name.as_str()));
        bail!("--intgrid: there is no IntGrid value {:?}{hint}", rule.name);
    }
    let is_decided = cargo.choices.has_collision_data || !cargo.options.solid.is_empty();
    if !is_decided && layers.iter().all(|layer| layer.shape == Shape::None) {
        for layer in layers {
            cargo.guesses.add(
                "the map has no collision data, so nothing is solid; give --solid with any of its layers",
                &layer.name,
            );
        }
    }
    Ok(())
}
