//! Rewrites a module and its script so that they compress better.

use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::{
    CodeSection, FunctionSection, ImportSection, Module,
    reencode::{Error, Reencode},
};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, ImportSectionReader, Parser, Payload, TypeRef,
};

use crate::likeness::order_by_likeness;

/// How wasm-bindgen's names for the script's functions begin. Each ends with a hash, which does not compress.
const GENERATED: &str = "__wbg_";

/// The same module with like functions side by side, without their names or any other custom section, and with short
/// names for what it imports from the script.
pub fn shrink(wasm: &[u8], script: String) -> Result<(Vec<u8>, String)> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let order = order_by_likeness(&bodies);
    let mut new_indices: Vec<u32> = (0..).take(imported + order.len()).collect();
    for (place, function) in order.iter().enumerate() {
        new_indices[imported + function] = u32::try_from(imported + place)?;
    }
    let mut module = Module::new();
    let mut rewriter = Rewriter { order, new_indices, script };
    rewriter.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok((module.finish(), rewriter.script))
}

struct Rewriter {
    /// The functions that the module defines, each by its old place among them.
    order: Vec<usize>,
    /// For each old index. Imported functions come first, and keep theirs.
    new_indices: Vec<u32>,
    script: String,
}

impl Reencode for Rewriter {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_indices[old as usize])
    }

    fn parse_import_section(&mut self, new: &mut ImportSection, old: ImportSectionReader) -> Result<(), Error> {
        for (number, import) in old.into_imports().enumerate() {
            let import = import?;
            let mut name = import.name.to_owned();
            if name.starts_with(GENERATED) {
                name = format!("{GENERATED}{number}");
                self.script = self.script.replace(import.name, &name);
            }
            new.import(import.module, &name, self.entity_type(import.ty)?);
        }
        Ok(())
    }

    fn parse_function_section(&mut self, new: &mut FunctionSection, old: FunctionSectionReader) -> Result<(), Error> {
        let types = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        for function in &self.order {
            new.function(types[*function]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader) -> Result<(), Error> {
        let bodies = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.clone().into_iter().try_for_each(|function| self.parse_function_body(new, bodies[function].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result<(), Error> {
        Ok(())
    }
}
