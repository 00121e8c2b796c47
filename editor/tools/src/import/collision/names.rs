//! What a name, a class or a property says about collision.
//!
//! A name counts only if all of it is about collision. `Walls` and `OneWay_platforms2` are, and `WallTorch` is not.

use ledge_engine::tiles::Shape;
use serde_json::{Map, Value};

/// Words for colliding as such, which can be denied: `no collision`, `solid: false`.
const COLLIDING: &[&str] = &["solid", "collision", "collider", "collide", "colliding", "collidable"];

/// Words for things that block.
const BLOCKING: &[&str] = &["wall", "platform", "obstacle"];

/// Words for shapes that do not simply block. They outrank the words above, as in `One-way platforms`.
const SPECIAL: [(Shape, &[&str]); 3] = [
    (Shape::OneWay, &["oneway", "semisolid", "jumpthrough", "jumpthru"]),
    (Shape::Ladder, &["ladder", "vine", "rope", "climbable"]),
    (Shape::Hazard, &["hazard", "spike", "lava", "acid", "deadly", "kill", "death"]),
];

/// Words for what is only looked at or passed through.
const SCENERY: &[&str] =
    &["background", "bg", "back", "deco", "decor", "decoration", "shadow", "water", "air", "empty", "spawn"];

/// Words for what blocks in a platformer, and is walked over in a top-down game.
const GROUND: &[&str] = &["ground", "floor", "terrain"];

/// Words that do not change what the others in a name mean.
const NEUTRAL: &[&str] = &[
    "layer",
    "tile",
    "map",
    "int",
    "grid",
    "level",
    "main",
    "is",
    "has",
    "and",
    "zone",
    "area",
    "box",
    "boxes",
    "block",
    "shape",
    "mask",
    "invisible",
    "ceiling",
    "left",
    "right",
    "up",
    "down",
];

const DENIALS_BEFORE: &[&str] = &["no", "non", "not", "un", "without", "ignore", "disable", "never"];
const DENIALS_AFTER: &[&str] = &["off", "disabled", "free", "none"];

/// Whether a word, or its singular, is in a list.
fn is_in(word: &str, list: &[&str]) -> bool {
    list.contains(&word) || word.strip_suffix('s').is_some_and(|singular| list.contains(&singular))
}

fn special_shape(word: &str) -> Option<Shape> {
    SPECIAL.iter().find(|(_, known)| is_in(word, known)).map(|(shape, _)| *shape)
}

fn is_shape_word(word: &str) -> bool {
    is_in(word, COLLIDING) || is_in(word, BLOCKING) || special_shape(word).is_some()
}

/// The lower-case words of a name.
pub struct Name(Vec<String>);

impl Name {
    pub fn new(name: &str) -> Self {
        let mut spaced = String::new();
        for (previous, letter) in " ".chars().chain(name.chars()).zip(name.chars()) {
            spaced.extend((previous.is_lowercase() && letter.is_uppercase()).then_some(' '));
            spaced.extend(letter.to_lowercase());
        }
        let mut words: Vec<String> = Vec::new();
        for word in spaced.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()) {
            match words.last_mut() {
                // `one way` is one word.
                Some(last) if special_shape(&format!("{last}{word}")).is_some() => last.push_str(word),
                _ => words.push(word.into()),
            }
        }
        Self(words)
    }

    fn has(&self, list: &[&str]) -> bool {
        self.0.iter().any(|word| is_in(word, list))
    }

    /// The shape that it plainly says. [`Shape::None`] is for a name that says not to collide.
    pub fn shape(&self) -> Option<Shape> {
        if self.denies_collision() {
            return Some(Shape::None);
        }
        // `Collision objects` collide, but `Wall objects` may hang on a wall.
        let is_neutral = |word: &str| {
            is_in(word, NEUTRAL) || is_in(word, GROUND) || (is_in(word, &["object"]) && self.has(COLLIDING))
        };
        let telling: Vec<&String> = self.0.iter().filter(|word| !is_neutral(word)).collect();
        if telling.is_empty() || !telling.iter().all(|word| is_shape_word(word)) {
            return None;
        }
        let special = SPECIAL.iter().find(|(_, known)| self.has(known));
        Some(special.map_or(Shape::Solid, |(shape, _)| *shape))
    }

    /// Whether it holds `no collision`, `nonsolid`, `collision off` or the like.
    fn denies_collision(&self) -> bool {
        let is_joined_denial = |word: &String| {
            DENIALS_BEFORE.iter().any(|denial| word.strip_prefix(denial).is_some_and(|rest| is_in(rest, COLLIDING)))
        };
        let is_denial = |[first, second]: &[String; 2]| {
            (is_in(first, DENIALS_BEFORE) && is_in(second, COLLIDING))
                || (is_in(first, COLLIDING) && is_in(second, DENIALS_AFTER))
        };
        self.0.iter().any(is_joined_denial) || self.0.array_windows().any(is_denial)
    }

    /// Whether it names scenery: `water`, `deep water` or `Background walls`, but not `WaterPipe`.
    pub fn is_scenery(&self) -> bool {
        let noun = self.0.iter().rfind(|word| !is_in(word, NEUTRAL));
        noun.is_some_and(|noun| is_in(noun, SCENERY) || (is_shape_word(noun) && self.has(SCENERY)))
    }

    /// Whether it has a word for a shape among others, so that its author may or may not have meant it to collide.
    pub fn is_unclear(&self) -> bool {
        self.shape().is_none() && !self.is_scenery() && self.0.iter().any(|word| is_shape_word(word))
    }

    /// Whether it names the ground, which blocks or not by the kind of game.
    pub fn is_ground(&self) -> bool {
        self.has(GROUND) && !self.is_scenery()
    }
}

/// The shape that a custom property says, as `collides: true`, `solid: false` or `collision: "one way"` do.
pub fn property_shape(name: &str, value: &Value) -> Option<Shape> {
    let name = Name::new(name);
    let shape = name.shape()?;
    let is_about_colliding = shape == Shape::Solid && name.has(COLLIDING);
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_lowercase());
    match text.as_str() {
        "true" | "yes" => Some(shape),
        "1" if is_about_colliding => Some(shape),
        "false" | "no" | "none" | "0" if is_about_colliding => Some(Shape::None),
        _ if is_about_colliding => Name::new(value.as_str()?).shape(),
        _ => None,
    }
}

/// The shape that some labels (a class or tags) and properties say together, and the one of them that decides.
pub fn declared_shape<'a>(labels: &[&'a str], properties: &'a Map<String, Value>) -> Option<(&'a str, Shape)> {
    let of_properties =
        properties.iter().filter_map(|(name, value)| Some((name.as_str(), property_shape(name, value)?)));
    let of_labels = labels.iter().filter_map(|label| Some((*label, Name::new(label).shape()?)));
    of_properties.chain(of_labels).min_by_key(|(_, shape)| precedence(*shape))
}

/// Of several shapes that are said of one object, the lowest wins. A ladder is not solid, so it outranks a denial.
pub fn precedence(shape: Shape) -> u8 {
    match shape {
        Shape::Solid => 2,
        Shape::None => 1,
        _ => 0,
    }
}
