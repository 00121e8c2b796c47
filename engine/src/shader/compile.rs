//! Reads a shader, and finds what would keep it from running on any device.

use std::error::Error;

use naga::{
    AddressSpace, Module, ShaderStage, Span,
    back::glsl,
    valid::{Capabilities, ModuleInfo, ValidationFlags, Validator},
};

use super::{
    Features, Filter, Shader, program,
    values::{Declaration, MAX_VALUES},
};
use crate::{json, problem::Problem};

const SIGNATURE: &str = "fn shade(pixel: Pixel) -> vec4f";

/// The variant that uses the most of the program.
const ALL_FEATURES: Features = Features { filter: Filter::Smooth, is_lit: true, has_relief: true, has_flash: true };

/// The author's file.
struct Source<'a> {
    path: &'a str,
    text: &'a str,
}

impl Shader {
    /// Reads and checks a `.wgsl` file.
    pub fn compile(path: &str, bytes: &[u8]) -> Result<Self, Problem> {
        // Code that is copied from a web page is often indented with no-break spaces, which WGSL does not allow.
        let text = json::text(path, bytes)?.replace('\u{a0}', " ");
        let source = Source { path, text: &text };
        let mut shader = Self {
            id: xxhash_rust::xxh3::xxh3_64(bytes),
            fields: Vec::new(),
            defaults: Vec::new(),
            code: format!("{}\nfn ledge_load_values() {{}}", source.text),
        };
        let (module, info) = source.validate(&program(Some(&shader), ALL_FEATURES))?;
        let mut loads = String::new();
        for (handle, variable) in module.global_variables.iter() {
            let span = module.global_variables.get_span(handle);
            let Some(start) = source.offset(span) else { continue };
            if variable.space != AddressSpace::Private {
                return Err(
                    source.problem([span], "a shader can only declare `var<private>`; `picture` reads its image")
                );
            }
            let Some((name, default)) = variable.name.as_ref().zip(variable.init) else { continue };
            if shader.fields.len() == MAX_VALUES {
                return Err(source.problem([span], format!("a shader can declare at most {MAX_VALUES} values")));
            }
            let declaration = Declaration::read(&module, name, variable.ty, default, &source.text[..start]);
            let declaration = declaration.ok_or_else(|| {
                source.problem([span], format!("`{name}` must be an f32, i32, bool, vec2f, or a vec4f for a colour"))
            })?;
            loads += &declaration.load_statement(shader.fields.len());
            shader.fields.push(declaration.field);
            shader.defaults.push(declaration.default);
        }
        translate_for_web(&module, &info)
            .map_err(|error| source.problem([], format!("WebGL 2 cannot run this shader: {error}")))?;
        shader.code = format!("{}\nfn ledge_load_values() {{ {loads} }}", source.text);
        Ok(shader)
    }
}

impl Source<'_> {
    /// Where a span of the whole program begins, if that is in the author's part.
    fn offset(&self, span: Span) -> Option<usize> {
        span.to_range().map(|range| range.start).filter(|start| *start < self.text.len())
    }

    /// A problem at the first of these spans that is in the author's part.
    fn problem(&self, spans: impl IntoIterator<Item = Span>, cause: impl Into<String>) -> Problem {
        let offset = spans.into_iter().find_map(|span| self.offset(span));
        let line = offset.map_or(self.text.lines().count().max(1), |offset| self.text[..offset].split('\n').count());
        Problem::error(self.path, format!("line {line}"), cause.into())
    }

    fn validate(&self, program: &str) -> Result<(Module, ModuleInfo), Problem> {
        let module = naga::front::wgsl::parse_str(program).map_err(|error| {
            let spans: Vec<Span> = error.labels().map(|(span, _)| span).collect();
            if spans.iter().any(|span| self.offset(*span).is_some()) {
                self.problem(spans, error.message())
            } else {
                self.problem([], format!("the file must have `{SIGNATURE}`, and close all that it opens ({error})"))
            }
        })?;
        let info =
            Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map_err(|error| {
                let mut spans: Vec<Span> = error.spans().map(|(span, _)| *span).collect();
                if spans.iter().all(|span| self.offset(*span).is_none()) {
                    return self.problem([], format!("the function must be `{SIGNATURE}`"));
                }
                // The last is the narrowest.
                spans.reverse();
                let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |error| (*error).source());
                self.problem(spans, causes.last().map(ToString::to_string).unwrap_or_default())
            })?;
        Ok((module, info))
    }
}

fn translate_for_web(module: &Module, info: &ModuleInfo) -> Result<(), glsl::Error> {
    let options =
        glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
    let entry = glsl::PipelineOptions {
        shader_stage: ShaderStage::Fragment,
        entry_point: "ledge_fragment".into(),
        multiview: None,
    };
    let mut text = String::new();
    glsl::Writer::new(&mut text, module, info, &options, &entry, Default::default())?.write()?;
    // The translator writes these whatever the version, and only the browser would refuse them.
    let newer = ["bitCount(", "bitfield", "findLSB(", "findMSB(", "frexp(", "ldexp(", "norm4x8(", "textureGather"];
    match newer.into_iter().find(|function| text.contains(function)) {
        Some(function) => Err(glsl::Error::Custom(format!("it needs GLSL's {}", function.trim_end_matches('(')))),
        None => Ok(()),
    }
}
