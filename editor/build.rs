//! The starter kit and the templates are embedded, so a change to them must rebuild the editor.

fn main() {
    println!("cargo::rerun-if-changed=../assets");
}
