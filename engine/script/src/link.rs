//! Makes a program of compiled code, by working out its constants.

use std::sync::Arc;

use crate::{
    code::Code,
    error::{CompileError, CompileErrorKind},
    limits::Meter,
    machine::{Outcome, Runner},
    program::{FunctionId, Linked, Program},
    report::Report,
    value::Value,
};

pub(crate) fn link(code: Code, report: Report) -> Result<Program, CompileError> {
    let code = Arc::new(code);
    let globals = work_out_globals(&code)?;
    Ok(Program(Arc::new(Linked { code, globals, report })))
}

/// Runs the functions that give the constants.
fn work_out_globals(code: &Arc<Code>) -> Result<Vec<Value>, CompileError> {
    let mut globals = Vec::new();
    // All of them together have the steps of one call.
    let mut meter = Meter::default();
    for function in code.global_functions.clone() {
        let so_far =
            Program(Arc::new(Linked { code: code.clone(), globals: globals.clone(), report: Report::default() }));
        let runner = Runner { host: None, meter: &mut meter, this: &mut Value::Unit };
        let result = runner.call(&so_far, FunctionId(function), &[]).and_then(Outcome::finished);
        globals.push(result.map_err(|failure| {
            let entry = code.source.functions[function as usize].entry as usize;
            let place = failure.trace.first().cloned().or_else(|| code.source.locate(entry));
            let (file, line) =
                place.map_or_else(|| (code.source.files[0].clone(), 1), |place| (place.file, place.line));
            CompileError { file, line, kind: CompileErrorKind::Constant(failure) }
        })?);
    }
    Ok(globals)
}
