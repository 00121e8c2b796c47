//! Sorts a module's functions by name, which makes its download a tenth smaller.
//!
//! gzip finds repeats only within 32 KB. wasm-bindgen orders functions by size, which scatters the copies of a generic
//! function, and the functions of one library, all over the file.

use std::{collections::HashMap, convert::Infallible};

use anyhow::Result;
use wasm_encoder::{
    CodeSection, FunctionSection, Module,
    reencode::{Error, Reencode},
};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload, TypeRef,
};

/// The same module with its functions in order, and without their names or any other custom section.
pub fn sort_functions(wasm: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut sizes, mut names) = (0, Vec::new(), HashMap::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => sizes.push(body.range().len()),
            Payload::CustomSection(section) => names.extend(function_names(&section)?),
            _ => {}
        }
    }
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by_key(|function| (names.get(&(imported + function)), sizes[*function]));
    let mut new_indices: Vec<u32> = (0..).take(imported + order.len()).collect();
    for (place, function) in order.iter().enumerate() {
        new_indices[imported + function] = u32::try_from(imported + place)?;
    }
    let mut module = Module::new();
    Sorter { order, new_indices }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// Each function's index and name, without the hash that tells the copies of a generic function apart.
fn function_names<'a>(section: &CustomSectionReader<'a>) -> Result<Vec<(usize, &'a str)>> {
    let mut names = Vec::new();
    let KnownCustom::Name(subsections) = section.as_known() else { return Ok(names) };
    for subsection in subsections {
        let Name::Function(functions) = subsection? else { continue };
        for function in functions {
            let function = function?;
            let name = function.name.rsplit_once("::h").map_or(function.name, |(name, _)| name);
            names.push((function.index as usize, name));
        }
    }
    Ok(names)
}

struct Sorter {
    /// The functions that the module defines, each by its old place among them.
    order: Vec<usize>,
    /// For each old index. Imported functions come first, and keep theirs.
    new_indices: Vec<u32>,
}

impl Reencode for Sorter {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_indices[old as usize])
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
