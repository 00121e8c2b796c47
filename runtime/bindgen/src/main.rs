//! `ledge-bindgen [--small] WASM FOLDER` does what `wasm-bindgen --target web` does. Built here, it always has the version
//! that the runtime needs, and spares compiling that program's test server and TLS library.
//!
//! `--small` also readies the module for download, which would take minutes for an unoptimised one.

mod likeness;
mod shrink;

use std::{fs, path::Path};

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (is_small, wasm, folder) = match &arguments[..] {
        [wasm, folder] => (false, wasm, folder),
        [option, wasm, folder] if option == "--small" => (true, wasm, folder),
        _ => bail!("usage: ledge-bindgen [--small] WASM FOLDER"),
    };
    wasm_bindgen_cli_support::Bindgen::new().input_path(wasm).out_name("runtime").web(true)?.generate(folder)?;
    if is_small {
        let [module_path, script_path] = ["runtime_bg.wasm", "runtime.js"].map(|name| Path::new(folder).join(name));
        let (module, script) = shrink::shrink(&fs::read(&module_path)?, fs::read_to_string(&script_path)?)?;
        fs::write(module_path, module)?;
        fs::write(script_path, script)?;
    }
    Ok(())
}
