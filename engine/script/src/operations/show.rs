//! Values as texts, as `print` and `${}` show them.

use std::fmt::Write;

use crate::{
    host::Context,
    limits::{Limit, MAX_NESTING, check_text},
    value::{Text, Value},
};

/// Formatting a number takes as long as this many steps.
const STEPS_PER_PART: usize = 6;

impl Context<'_> {
    /// A value as `print` shows it.
    pub fn to_text(&mut self, value: &Value) -> Result<Text, Limit> {
        match value {
            Value::Text(text) => Ok(text.clone()),
            _ => self.join(std::slice::from_ref(value), ""),
        }
    }

    /// A value as it is shown inside a list, where a text has its quotes.
    pub fn to_debug_text(&mut self, value: &Value) -> Result<Text, Limit> {
        let mut shown = String::new();
        self.write_debug(&mut shown, value, MAX_NESTING)?;
        Text::counted(shown, &mut self.meter)
    }

    pub(crate) fn join(&mut self, values: &[Value], separator: &str) -> Result<Text, Limit> {
        let mut joined = String::with_capacity(32);
        for (index, value) in values.iter().enumerate() {
            joined.push_str(if index == 0 { "" } else { separator });
            match value {
                Value::Unit => {}
                Value::Text(text) => joined.push_str(text),
                Value::Int(number) => joined.push_str(itoa::Buffer::new().format(*number)),
                Value::Float(number) => write_decimal(&mut joined, *number),
                _ => self.write_debug(&mut joined, value, MAX_NESTING)?,
            }
            self.meter.spend(STEPS_PER_PART);
            check_text(joined.len())?;
        }
        Text::counted(joined, &mut self.meter)
    }

    fn write_debug(&mut self, out: &mut String, value: &Value, depth_left: usize) -> Result<(), Limit> {
        self.meter.spend(STEPS_PER_PART);
        check_text(out.len())?;
        let depth_left = depth_left.checked_sub(1).ok_or(Limit::Nesting)?;
        // Writing to a `String` cannot fail.
        _ = match value {
            Value::Unit => write!(out, "()"),
            Value::Bool(value) => write!(out, "{value}"),
            Value::Int(number) => write!(out, "{number}"),
            Value::Float(number) => write!(out, "{number:?}"),
            Value::Char(character) => write!(out, "{character}"),
            Value::Vector(vector) => write!(out, "{vector}"),
            Value::Object(object) => {
                out.write_str(self.host.as_ref().and_then(|host| host.object_name(*object)).unwrap_or("Object"))
            }
            Value::Range(start, end) => write!(out, "{start}..{end}"),
            Value::RangeInclusive(start, end) => write!(out, "{start}..={end}"),
            Value::Text(text) => {
                self.meter.spend(text.heap_bytes() / 4);
                write!(out, "{text:?}")
            }
            Value::Function(function) => write!(out, "Fn({})", function.data().name),
            Value::List(list) => {
                out.push('[');
                for (index, item) in list.iter().enumerate() {
                    out.push_str(if index == 0 { "" } else { ", " });
                    self.write_debug(out, item, depth_left)?;
                }
                write!(out, "]")
            }
            Value::Map(map) => {
                out.push_str("#{");
                for (index, (key, item)) in map.entries(&mut self.meter).enumerate() {
                    _ = write!(out, "{}{key:?}: ", if index == 0 { "" } else { ", " });
                    self.write_debug(out, item, depth_left)?;
                }
                write!(out, "}}")
            }
        };
        Ok(())
    }
}

/// With a point even if it is whole, and with an exponent only if it is huge or tiny.
fn write_decimal(out: &mut String, number: f64) {
    // Rhai has these bounds in single precision.
    let natural = f64::from(1e-13_f32)..=f64::from(1e13_f32);
    _ = if number == 0.0 {
        write!(out, "0.0")
    } else if !natural.contains(&number.abs()) {
        write!(out, "{number:e}")
    } else if number.fract() == 0.0 {
        write!(out, "{number}.0")
    } else {
        write!(out, "{number}")
    };
}
