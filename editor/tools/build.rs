//! The starter kit, the templates and the samples are embedded, so a change to them must rebuild this crate.

fn main() {
    println!("cargo::rerun-if-changed=../../assets");
    println!("cargo::rerun-if-changed=../../projects");
}
