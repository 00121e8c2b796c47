//! The values that a shader declares: each `var<private>` that has a first value.

use std::collections::BTreeMap;

use naga::{Expression, Handle, Literal, Module, ScalarKind, Type, TypeInner, VectorSize};
use serde_json::{Value, json};

use super::Shader;
use crate::{
    color::Color,
    math::LIMIT,
    schema::{Field, FieldType, Finding, Inspect, Outline, Range, check_fields, number},
};

/// The most values that one shader can declare.
pub const MAX_VALUES: usize = 16;

/// What a file gives a shader's values, by name.
pub type ShaderValues = BTreeMap<String, Value>;

/// One value of a shader.
pub(super) struct Declaration {
    pub field: Field,
    pub default: [f32; 4],
}

impl Declaration {
    /// Reads a variable, unless its type is not one that can be edited. `before` is all the text in front of it.
    pub fn read(module: &Module, name: &str, ty: Handle<Type>, init: Handle<Expression>, before: &str) -> Option<Self> {
        let mut parts = constant(module, init)?;
        parts.resize(4, 0.0);
        let default: [f32; 4] = parts.try_into().ok()?;
        // Through its shortest text, so that 0.1 shows as 0.1.
        let decimal = |part: f32| number(part.to_string().parse().unwrap_or_default());
        let range = |whole| Range { min: -LIMIT, max: LIMIT, whole };
        let (kind, shown) = match module.types[ty].inner {
            TypeInner::Scalar(scalar) => match scalar.kind {
                ScalarKind::Float => (FieldType::Number(range(false)), decimal(default[0])),
                ScalarKind::Sint => (FieldType::Number(range(true)), decimal(default[0])),
                ScalarKind::Bool => (FieldType::Bool, json!(default[0] != 0.0)),
                _ => return None,
            },
            TypeInner::Vector { size: VectorSize::Bi, scalar } if scalar.kind == ScalarKind::Float => {
                (FieldType::Numbers(2, range(false)), json!([decimal(default[0]), decimal(default[1])]))
            }
            TypeInner::Vector { size: VectorSize::Quad, scalar } if scalar.kind == ScalarKind::Float => {
                (FieldType::Color, json!(Color::from_shares(default)))
            }
            _ => return None,
        };
        let doc = doc_comment(before);
        Some(Self { field: Field { slider: usual_range(&doc), doc, ..Field::plain(name, kind, shown) }, default })
    }

    /// The WGSL that sets it from its place in the uniform buffer.
    pub fn load_statement(&self, index: usize) -> String {
        let (name, slot) = (&self.field.name, format!("ledge_layer.values[{index}]"));
        match self.field.kind {
            FieldType::Bool => format!("{name} = {slot}.x > 0.5;"),
            FieldType::Number(Range { whole: true, .. }) => format!("{name} = i32(round({slot}.x));"),
            FieldType::Number(_) => format!("{name} = {slot}.x;"),
            FieldType::Numbers(..) => format!("{name} = {slot}.xy;"),
            _ => format!("{name} = {slot};"),
        }
    }
}

/// The numbers in a constant expression.
fn constant(module: &Module, expression: Handle<Expression>) -> Option<Vec<f32>> {
    Some(match &module.global_expressions[expression] {
        Expression::Literal(Literal::F32(value)) => vec![*value],
        Expression::Literal(Literal::I32(value)) => vec![*value as f32],
        Expression::Literal(Literal::Bool(value)) => vec![f32::from(*value)],
        Expression::Constant(named) => constant(module, module.constants[*named].init)?,
        Expression::Splat { size, value } => constant(module, *value)?.repeat(*size as usize),
        Expression::Compose { components, .. } => {
            components.iter().map(|part| constant(module, *part)).collect::<Option<Vec<_>>>()?.concat()
        }
        Expression::ZeroValue(ty) => match module.types[*ty].inner {
            TypeInner::Vector { size, .. } => vec![0.0; size as usize],
            _ => vec![0.0],
        },
        _ => return None,
    })
}

/// The `///` lines just above the last line of a text.
fn doc_comment(before: &str) -> String {
    let above = before.rsplit('\n').skip(1).map_while(|line| line.trim().strip_prefix("///"));
    let mut lines: Vec<&str> = above.map(str::trim).collect();
    lines.reverse();
    lines.join(" ")
}

/// The range in a comment that ends "From 0 to 1."
fn usual_range(doc: &str) -> Option<[f64; 2]> {
    let (low, high) = doc.rsplit_once("From ")?.1.trim_end_matches('.').split_once(" to ")?;
    let (low, high): (f64, f64) = (low.parse().ok()?, high.parse().ok()?);
    (-LIMIT <= low && low < high && high <= LIMIT).then_some([low, high])
}

impl Shader {
    /// The place of the value with this name among [`Self::fields`].
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    /// Each of its values as the GPU takes it: the one that is given, or else its default.
    pub fn resolve(&self, given: &ShaderValues) -> Vec<[f32; 4]> {
        let value = |(field, default): (&Field, &[f32; 4])| {
            given.get(&field.name).and_then(|value| Self::numbers(field, value)).unwrap_or(*default)
        };
        self.fields.iter().zip(&self.defaults).map(value).collect()
    }

    /// A value as the GPU takes it, unless it does not fit the field.
    pub fn numbers<V: Inspect + PartialEq + From<bool>>(field: &Field, value: &V) -> Option<[f32; 4]> {
        let part = |value: &V| if let Outline::Number(number) = value.outline() { number as f32 } else { f32::NAN };
        let mut parts = Vec::new();
        match value.outline() {
            _ if !field.kind.fits(value) => return None,
            Outline::Bool => parts.push(f32::from(*value == V::from(true))),
            Outline::Text(text) => parts.extend(Color::parse(text)?.shares()),
            Outline::List(_) => value.visit_parts(&mut |_, item| parts.push(part(item))),
            _ => parts.push(part(value)),
        }
        parts.resize(4, 0.0);
        parts.try_into().ok().filter(|parts: &[f32; 4]| parts.iter().all(|part| part.is_finite()))
    }

    /// What is wrong with the values that are given: each one's name, and the cause.
    pub fn faults(&self, given: &ShaderValues) -> Vec<(String, String)> {
        let findings = check_fields(&self.fields, &given.clone().into_iter().collect());
        let fault = |(name, finding)| match finding {
            Finding::Error(cause) | Finding::Warning(cause) => Some((name, cause)),
            Finding::Link(..) => None,
        };
        findings.into_iter().filter_map(fault).collect()
    }
}
