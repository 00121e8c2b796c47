//! Gathers the licence notices of the libraries that this build of the runtime holds, since players must get them.

use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    error::Error,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=../Cargo.lock");
    println!("cargo::rerun-if-changed=../LICENSE");
    // Otherwise a game from an editor that `cargo install` has built would need Visual C++'s DLL.
    static_vcruntime::metabuild();
    match env::var("TARGET")? {
        // Scripts recurse on the stack, and the web gives an eighth of what the desktop does.
        target if target.starts_with("wasm32") => println!("cargo::rustc-link-arg-bins=-zstack-size=8388608"),
        target if target.contains("linux") && is_ship_profile()? => {
            println!("cargo::rustc-link-arg-bins=-T{}/no-unwind-tables.ld", env::var("CARGO_MANIFEST_DIR")?);
            // Rust links with LLD there, which can store functions of the same code once. A program with a fixed
            // address also needs no table of relocations, which is a twentieth of it.
            if target == "x86_64-unknown-linux-gnu" {
                println!("cargo::rustc-link-arg-bins=-Wl,--icf=all");
                println!("cargo::rustc-link-arg-bins=-no-pie");
            }
        }
        _ => {}
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("notices.txt"), notices()?)?)
}

/// A build script is told neither its profile's name nor its `panic`, but works in `PROFILE/build/PACKAGE/out`.
fn is_ship_profile() -> Result<bool> {
    Ok(Path::new(&env::var("OUT_DIR")?).ancestors().nth(3).is_some_and(|profile| profile.ends_with("ship")))
}

fn notices() -> Result<String> {
    let mut text = format!("This game runs on the Ledge engine.\n\n{}\n", fs::read_to_string("../LICENSE")?);
    text += "It holds Rust's standard library (MIT OR Apache-2.0) and these libraries, unchanged. The source of \
        each is published under this name and version.\n\n";
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let registries = entries(&home.unwrap_or_default().join("registry/src"));
    // By their words, since many libraries have the same terms with other line breaks and other holders.
    let mut licences = BTreeMap::<String, (String, Vec<String>)>::new();
    for line in libraries()? {
        let [package, terms, source] = line.split('|').collect::<Vec<_>>()[..] else { continue };
        writeln!(text, "{package}: {terms} {source}")?;
        let mut folders = registries.iter().map(|registry| registry.join(package.replace(" v", "-")));
        let Some(folder) = folders.find(|folder| folder.is_dir()) else {
            println!("cargo::warning=exported games will name the licence of {package} without its text");
            continue;
        };
        for file in licence_files(&folder, terms) {
            let own = String::from_utf8_lossy(&fs::read(file)?).into_owned();
            let (holders, terms): (Vec<_>, Vec<_>) = own.lines().partition(|line| names_holder(line));
            let terms = terms.join("\n").trim().to_owned();
            let words = terms.to_lowercase().replace("the mit license (mit)", "").replace("mit license", "");
            let (_, users) =
                licences.entry(words.replace(|it: char| !it.is_alphanumeric(), "")).or_insert((terms, Vec::new()));
            users.push(holders.iter().fold(package.to_owned(), |text, holder| text + "\n    " + holder.trim()));
        }
    }
    for (licence, packages) in licences.values() {
        write!(text, "\n========\n\n{}\n\n{licence}\n", packages.join("\n"))?;
    }
    Ok(text)
}

/// Whether a line is like `Copyright (c) 2020 Someone`, and not a sentence of the terms.
fn names_holder(line: &str) -> bool {
    let rest = line.trim_start().strip_prefix("Copyright").map(str::trim_start);
    rest.is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit() || "(©".contains(first)))
}

/// The name and version, the licence and the repository of everything that is linked in.
fn libraries() -> Result<BTreeSet<String>> {
    let mut tree = Command::new(env::var("CARGO")?);
    tree.args(["tree", "--locked", "--color", "never", "--edges", "normal,no-proc-macro", "--prefix", "none"]);
    let output = tree.args(["--format", "{p}|{l}|{r}", "--target", &env::var("TARGET")?]).output()?;
    if !output.status.success() {
        return Err(format!("cargo tree failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    let lines = str::from_utf8(&output.stdout)?.lines().filter(|line| !line.starts_with("ledge-"));
    Ok(lines.map(|line| line.trim_end_matches(" (*)").into()).collect())
}

/// A library's notices. Where it leaves the choice of licence open, the MIT one stands for all.
fn licence_files(folder: &Path, terms: &str) -> Vec<PathBuf> {
    let named = |file: &PathBuf, words: &[&str]| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        words.iter().any(|word| name.contains(word))
    };
    let mut files = entries(folder);
    files.retain(|file| file.is_file() && named(file, &["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"]));
    if !terms.contains(" AND ") && files.iter().any(|file| named(file, &["MIT"])) {
        files.retain(|file| named(file, &["MIT", "NOTICE"]));
    }
    // The built-in font's licence lies beside the font.
    files.extend(entries(&folder.join("fonts")).into_iter().filter(|file| named(file, &["HACK-REGULAR.TXT"])));
    files
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
