//! Decides what collides: from the user's rules, from names, and from the outlines drawn on tiles.

mod fit;
mod names;

use anyhow::{Result, bail};
use ledge_engine::{schema::suggest, tiles::Shape};
use serde_json::{Map, Value};

use super::{ImportedFiles, IntGridChoice, Rule};
pub(super) use fit::fit;
pub(super) use names::{Name, precedence, property_shape};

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

impl ImportedFiles<'_> {
    /// The shape that an object's labels (its class or tags) and properties say, which is reported.
    /// [`Shape::None`] is for one that says not to collide.
    pub fn declared_shape(&mut self, labels: &[&str], properties: &Map<String, Value>) -> Option<Shape> {
        let Some((name, shape)) = names::declared_shape(labels, properties) else {
            for label in labels.iter().filter(|label| Name::new(label).is_unclear()) {
                self.notes.add("classes and tags that do not plainly name a shape, and so give no collision", label);
            }
            return None;
        };
        let cause = "classes, tags and properties that were taken to say how something collides";
        self.notes.add(cause, format_args!("{name}={}", word(shape)));
        Some(shape)
    }

    /// The shape that a layer's name says, unless the user has chosen the layers that collide. It is reported, and so
    /// is a name that looks like collision and is not taken for it.
    pub fn guess_layer_shape(&mut self, layer: &str) -> Option<Shape> {
        let (name, rules) = (Name::new(layer), &self.options.solid);
        let is_ruled = rules.iter().any(|rule| rule.is_about_layer(layer));
        let guess = name.shape().filter(|shape| rules.is_empty() || *shape == Shape::None);
        match guess {
            _ if is_ruled => {}
            Some(shape) => {
                let cause = "layers that collide as their names say, which --solid changes";
                self.guesses.add(cause, format_args!("{layer}={}", word(shape)));
            }
            None if name.shape().is_some() => {
                self.guesses.add("layers that are named for collision, but that --solid leaves out", layer);
            }
            None if rules.is_empty() && (name.is_unclear() || name.is_ground()) => {
                let cause = "layers that were not made solid, as their names leave doubt; give --solid if they are";
                self.guesses.add(cause, layer);
            }
            None => {}
        }
        guess
    }

    /// How the tiles and objects of a layer collide that do not say so themselves: by the user's rule, or else as the
    /// map `says`. With [`Shape::None`], not even a tile with an outline collides on it.
    pub fn layer_shape(&mut self, name: &str, says: Option<Shape>) -> Option<Shape> {
        let shape = match self.options.solid.iter().rfind(|rule| rule.is_about_layer(name)) {
            // Such a rule takes back a guess, and leaves the tiles their own shapes.
            Some(Rule { shape: Shape::None, .. }) => says.filter(|shape| *shape == Shape::None),
            Some(rule) => Some(rule.shape),
            None => says,
        };
        if self.choices.layers.iter().all(|known| !known.is_about_layer(name)) {
            self.choices.layers.push(Rule { name: name.trim().into(), shape: shape.unwrap_or(Shape::None) });
        }
        shape
    }

    /// How an IntGrid value collides. It is solid unless a rule, its name or its layer's name says otherwise.
    pub fn int_grid_shape(&mut self, mut choice: IntGridChoice) -> Shape {
        let ruled = self.options.int_grid.iter().rfind(|rule| rule.is_about(&choice)).map(|rule| rule.shape);
        let [of_value, of_layer] = [&choice.name, &choice.layer].map(|name| {
            let name = Name::new(name);
            name.shape().or(name.is_scenery().then_some(Shape::None))
        });
        // A wall on a layer of background is no wall.
        let named = of_layer.filter(|shape| *shape == Shape::None && of_value == Some(Shape::Solid));
        let named = named.or(of_value).or(of_layer);
        choice.shape = ruled.or(named).unwrap_or(Shape::Solid);
        if ruled.is_none() {
            let name = if choice.name.is_empty() { choice.value.to_string() } else { choice.name.clone() };
            let cause = "IntGrid values, which are solid unless a name says otherwise; --intgrid changes them";
            self.guesses.add(cause, format_args!("{}:{name}={}", choice.layer, word(choice.shape)));
        }
        self.choices.int_grid.push_mut(choice).shape
    }
}

fn word(shape: Shape) -> String {
    serde_json::json!(shape).as_str().unwrap_or_default().into()
}

/// Refuses rules that are about nothing, and warns if nothing collides.
pub(super) fn review_choices(imported: &mut ImportedFiles) -> Result<()> {
    let (layers, values) = (&imported.choices.layers, &imported.choices.int_grid);
    if let Some(rule) =
        imported.given.solid.iter().find(|rule| !layers.iter().any(|layer| rule.is_about_layer(&layer.name)))
    {
        let hint = suggest(&rule.name, layers.iter().map(|layer| layer.name.as_str()));
        bail!("--solid: there is no layer {:?} to make solid{hint}", rule.name);
    }
    if let Some(rule) = imported.given.int_grid.iter().find(|rule| !values.iter().any(|value| rule.is_about(value))) {
        let hint = suggest(&rule.name, values.iter().map(|value| value.name.as_str()));
        bail!("--intgrid: there is no IntGrid value {:?}{hint}", rule.name);
    }
    let is_decided = imported.choices.has_collision_data || !imported.options.solid.is_empty();
    if !is_decided && layers.iter().all(|layer| layer.shape == Shape::None) {
        for layer in layers {
            imported.guesses.add(
                "the map has no collision data, so nothing is solid; give --solid with any of its layers",
                &layer.name,
            );
        }
    }
    Ok(())
}
