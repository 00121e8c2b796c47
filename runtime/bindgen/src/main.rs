//! `ledge-bindgen WASM FOLDER` does what `wasm-bindgen --target web` does. Built here, it always has the version that
//! the runtime needs, and spares compiling that program's test server and TLS library.

mod order;

use std::{fs, path::Path};

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().collect();
    let [_, wasm, folder] = &arguments[..] else { bail!("usage: ledge-bindgen WASM FOLDER") };
    wasm_bindgen_cli_support::Bindgen::new().input_path(wasm).out_name("runtime").web(true)?.generate(folder)?;
    let module = Path::new(folder).join("runtime_bg.wasm");
    Ok(fs::write(&module, order::sort_functions(&fs::read(&module)?)?)?)
}
