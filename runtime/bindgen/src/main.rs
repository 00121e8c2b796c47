//! `ledge-bindgen WASM FOLDER` does what `wasm-bindgen --target web` does. Built here, it always has the version that
//! the runtime needs, and spares compiling that program's test server and TLS library.

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().collect();
    let [_, wasm, folder] = &arguments[..] else { bail!("usage: ledge-bindgen WASM FOLDER") };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name("runtime").remove_name_section(true).web(true)?.generate(folder)
}
