//! What is stored of a program: its code, with names where that points into the library.

use std::{ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

use super::literal::Literal;
use crate::{
    code::{Code, Field, Handler, Op, Place, Site},
    error::LoadError,
    library::{Body, Form, Library, Role},
    program::Program,
    report::{Argument, NativeCall, Report},
    source_map::SourceMap,
    value::Text,
};

/// See [`Code`] and [`Report`].
#[derive(Serialize, Deserialize)]
pub(super) struct StoredProgram {
    hash: u64,
    ops: Vec<Op>,
    constants: Vec<Literal>,
    places: Vec<Place>,
    fields: Vec<Text>,
    sites: Vec<StoredSite>,
    handlers: Vec<Handler>,
    global_functions: Range<u32>,
    source: SourceMap,
    forms: Vec<Vec<String>>,
    calls: Vec<StoredCall>,
    keys: Vec<(Text, Vec<Text>)>,
}

/// See [`Site`].
#[derive(Serialize, Deserialize)]
struct StoredSite {
    name: Text,
    first: Place,
    count: u8,
    has_first: bool,
    is_method: bool,
    /// The functions of those natives that are written as scripts.
    scripted: Vec<u32>,
    methods: Vec<(Option<Text>, u32)>,
}

/// See [`NativeCall`].
#[derive(Serialize, Deserialize)]
struct StoredCall {
    file: u32,
    line: u32,
    name: Text,
    /// The literal of each, and the kind of thing that it names.
    arguments: Vec<(Option<Literal>, Option<Text>)>,
}

impl StoredProgram {
    pub fn of(program: &Program) -> Option<Self> {
        let (code, report) = (&program.0.code, &program.0.report);
        if !code.errors.is_empty() {
            return None;
        }
        let written = |forms: &Vec<Form>| forms.iter().map(|form| form.written.clone()).collect();
        Some(Self {
            hash: code.hash,
            ops: code.ops.clone(),
            constants: code.constants.iter().map(Literal::of).collect::<Option<_>>()?,
            places: code.places.clone(),
            fields: code.fields.iter().map(|field| field.name.clone()).collect(),
            sites: code.sites.iter().map(StoredSite::of).collect(),
            handlers: code.handlers.clone(),
            global_functions: code.global_functions.clone(),
            source: code.source.clone(),
            forms: code.forms.iter().map(written).collect(),
            calls: report.calls.iter().map(|call| StoredCall::of(call, &code.source.files)).collect::<Option<_>>()?,
            keys: report.keys.clone(),
        })
    }

    /// The code is yet to be verified.
    pub fn restore(self, library: &Library) -> Result<(Code, Report), LoadError> {
        let calls = self.calls.into_iter().map(|call| call.restore(&self.source.files, library));
        let report = Report { warnings: Vec::new(), calls: calls.collect::<Result<_, _>>()?, keys: self.keys };
        let code = Code {
            ops: self.ops,
            constants: self.constants.into_iter().map(Literal::restore).collect::<Result<_, _>>()?,
            places: self.places,
            fields: self.fields.into_iter().map(|name| Field::new(name, library)).collect(),
            sites: self.sites.into_iter().map(|site| site.restore(library)).collect::<Result<_, _>>()?,
            errors: Vec::new(),
            handlers: self.handlers,
            global_functions: self.global_functions,
            source: self.source,
            forms: self.forms.iter().map(|forms| forms.iter().map(|written| Form::new(written)).collect()).collect(),
            library: library.clone(),
            hash: self.hash,
        };
        Ok((code, report))
    }
}

impl StoredSite {
    fn of(site: &Site) -> Self {
        Self {
            name: site.name.clone(),
            first: site.first.clone(),
            count: site.count,
            has_first: site.has_first,
            is_method: site.is_method,
            scripted: site.scripted.iter().flatten().copied().collect(),
            methods: site.methods.clone(),
        }
    }

    fn restore(self, library: &Library) -> Result<Site, LoadError> {
        let Self { name, first, count, has_first, is_method, scripted, methods } = self;
        let natives = library.overloads(&name, Role::Function, usize::from(count) + usize::from(has_first));
        let mut functions = scripted.into_iter();
        let scripted = natives.0.iter().map(|native| match native.signature.body {
            Body::Script { .. } => functions.next().map(Some).ok_or(LoadError::OtherVersion),
            _ => Ok(None),
        });
        let scripted = scripted.collect::<Result<_, _>>()?;
        Ok(Site { name, first, count, has_first, is_method, natives, scripted, methods })
    }
}

impl StoredCall {
    fn of(call: &NativeCall, files: &[Arc<str>]) -> Option<Self> {
        let argument = |it: &Argument| (it.literal.as_ref().and_then(Literal::of), it.names.map(Text::from));
        Some(Self {
            file: files.iter().position(|file| *file == call.file)? as u32,
            line: call.line as u32,
            name: call.name.clone(),
            arguments: call.arguments.iter().map(argument).collect(),
        })
    }

    fn restore(self, files: &[Arc<str>], library: &Library) -> Result<NativeCall, LoadError> {
        let file = files.get(self.file as usize).ok_or(LoadError::Damaged("a call lies in no file"))?.clone();
        let arguments = self.arguments.into_iter().map(|(literal, kind)| {
            let literal = literal.map(Literal::restore).transpose()?;
            Ok(Argument { literal, names: kind.and_then(|kind| library.kind_of_thing(&kind)) })
        });
        Ok(NativeCall {
            file,
            line: self.line as usize,
            name: self.name,
            arguments: arguments.collect::<Result<_, _>>()?,
        })
    }
}
