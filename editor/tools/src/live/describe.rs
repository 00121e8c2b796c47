//! Live values in few words.

use ledge_engine::{Value, World};

use super::Key;

/// The most items of a list or a map that are named.
const MAX_ITEMS: usize = 8;
/// How many levels of lists and maps are spelled out.
const MAX_LEVELS: usize = 2;

/// A value on one line: an object by its name, and a number to two decimals unless that would make it 0.
pub fn describe(world: &World, value: &Value) -> String {
    describe_to(world, value, MAX_LEVELS)
}

fn decimal(number: f64) -> String {
    let rounded = (number * 100.0).round() / 100.0;
    if rounded == 0.0 && number != 0.0 { format!("{number:.1e}") } else { (rounded + 0.0).to_string() }
}

fn describe_to(world: &World, value: &Value, levels: usize) -> String {
    let items = |count: usize| {
        let shown = parts(value).take(if levels == 0 { 0 } else { MAX_ITEMS }).map(|(key, item)| match key {
            Key::Field(name) => format!("{name}: {}", describe_to(world, &item, levels - 1)),
            Key::Index(_) => describe_to(world, &item, levels - 1),
        });
        let mut shown: Vec<_> = shown.collect();
        shown.extend((count > shown.len()).then(|| format!("… {count} in all")));
        shown.join(", ")
    };
    match value {
        Value::Unit => "()".into(),
        // A decimal divides otherwise than a whole number, so it must not look like one.
        Value::Float(number) => match decimal(*number) {
            text if text.parse::<i64>().is_ok() => format!("{text}.0"),
            text => text,
        },
        Value::Vector(vector) => format!("({}, {})", decimal(vector.x), decimal(vector.y)),
        Value::Text(text) => format!("{:?}", format!("{:.200}", text.as_str())),
        Value::Object(object) if world.exists(*object) => world.name(*object).into(),
        Value::Object(_) => "a destroyed object".into(),
        Value::List(list) => format!("[{}]", items(list.len())),
        Value::Map(map) => format!("#{{{}}}", items(map.len())),
        Value::Function(function) => function.name().map_or("a closure".into(), |name| format!("fn {name}")),
        Value::Range(start, end) => format!("{start}..{end}"),
        Value::RangeInclusive(start, end) => format!("{start}..={end}"),
        other => format!("{other:?}"),
    }
}

/// The items of a list, the fields of a map or the axes of a vector.
pub fn parts(value: &Value) -> Box<dyn ExactSizeIterator<Item = (Key, Value)> + '_> {
    match value {
        Value::List(items) => Box::new(items.iter().enumerate().map(|(index, item)| (Key::Index(index), item.clone()))),
        Value::Map(map) => Box::new(map.iter().map(|(name, item)| (Key::Field(name.clone()), item.clone()))),
        Value::Vector(vector) => Box::new(
            [("x", vector.x), ("y", vector.y)].into_iter().map(|(axis, part)| (Key::Field(axis.into()), part.into())),
        ),
        _ => Box::new(std::iter::empty()),
    }
}
