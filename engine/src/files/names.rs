//! Which names a project's files can have, and when two names mean the same file.

use std::{borrow::Borrow, collections::BTreeMap};

use imbl::OrdMap;
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

/// The longest name that the common file systems hold, in bytes.
const LONGEST_NAME: usize = 255;

/// Why a file or a folder cannot have a name. A project must open on Windows, macOS and Linux alike.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    /// There is no name.
    #[error("a file's name must not be empty")]
    Empty,
    /// The name has a character that some system forbids.
    #[error("{0:?} cannot be a file's name: Windows allows none of / \\ : * ? \" < > | and no control characters")]
    Character(String),
    /// The file would be hidden, and so no part of the project.
    #[error("{0:?} cannot be a file's name: it must not begin with a dot or a space")]
    Start(String),
    /// Windows would drop the last character.
    #[error("{0:?} cannot be a file's name: on Windows it must not end with a dot or a space")]
    End(String),
    /// Windows keeps the name for a device.
    #[error("{0:?} cannot be a file's name: Windows keeps it for a device")]
    Device(String),
    /// The name is too long.
    #[error("{0:?} cannot be a file's name: it is longer than {LONGEST_NAME} bytes")]
    Length(String),
    /// The file would be in the folder that is never read.
    #[error("{0} would be no part of the project, since \"target\" is where a game's own Rust is built")]
    Ignored(String),
    /// Another file has the path.
    #[error("{0} is there already")]
    Taken(String),
    /// Windows or macOS would take the first file or folder for the second.
    #[error(
        "{1} is there already, and {0} differs from it only in case or Unicode form, which Windows or macOS ignores"
    )]
    Clash(String, String),
}

/// Checks that one file or folder can have this name on every system.
pub fn check_name(name: &str) -> Result<(), NameError> {
    let error = if name.is_empty() {
        return Err(NameError::Empty);
    } else if name.contains(is_forbidden) {
        NameError::Character
    } else if name.starts_with(|letter: char| letter == '.' || letter.is_whitespace()) {
        NameError::Start
    } else if name.ends_with(|letter: char| letter == '.' || letter.is_whitespace()) {
        NameError::End
    } else if is_device(name) {
        NameError::Device
    } else if name.len() > LONGEST_NAME {
        NameError::Length
    } else {
        return Ok(());
    };
    Err(error(name.into()))
}

/// The nearest thing to a name from another tool that [`check_name`] accepts, with room for a number and an extension.
pub fn usable_name(name: &str) -> String {
    let name = name[..name.floor_char_boundary(LONGEST_NAME - 16)].replace(is_forbidden, "-");
    match name.trim_matches(|letter: char| letter == '.' || letter.is_whitespace()) {
        "" => "unnamed".into(),
        name if is_device(name) => format!("_{name}"),
        name => name.into(),
    }
}

fn is_forbidden(letter: char) -> bool {
    letter.is_control() || "/\\:*?\"<>|".contains(letter)
}

/// Windows keeps these names whatever extension follows.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    match stem.strip_prefix("COM").or(stem.strip_prefix("LPT")) {
        Some(number) => matches!(number.parse(), Ok('1'..='9' | '¹' | '²' | '³')),
        None => ["CON", "PRN", "AUX", "NUL"].contains(&stem.as_str()),
    }
}

/// Checks that a project's file can have this path on every system.
pub(crate) fn check_path(path: &str) -> Result<(), NameError> {
    path.split('/').try_for_each(check_name)?;
    if super::is_ignored(path) { Err(NameError::Ignored(path.into())) } else { Ok(()) }
}

/// Checks that a new file can have this path on every system, beside the files that a project has.
pub fn check_new_path<'a>(path: &str, existing: impl IntoIterator<Item = &'a str>) -> Result<(), NameError> {
    check_path(path)?;
    let own: Vec<_> = with_folders(path).map(|part| (part, folded(part))).collect();
    for other in existing {
        if other == path {
            return Err(NameError::Taken(path.into()));
        }
        for ((part, key), other_part) in own.iter().zip(with_folders(other)) {
            if *part != other_part && *key == folded(other_part) {
                return Err(NameError::Clash((*part).into(), other_part.into()));
            }
        }
    }
    Ok(())
}

/// The folders above a path from the top down, and then the path.
pub(crate) fn with_folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at]).chain([path])
}

/// What is left of a name on a system that ignores both case and Unicode form.
pub fn folded(name: &str) -> String {
    normalized(&name.to_lowercase())
}

/// A name in the Unicode form that keyboards type, NFC. macOS often stores `é` as `e` and an accent instead.
pub fn normalized(name: &str) -> String {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

/// Whether two names are the same but for their Unicode form.
pub fn is_same_name(a: &str, b: &str) -> bool {
    a == b || !a.is_ascii() && !b.is_ascii() && a.nfc().eq(b.nfc())
}

/// A hash of a name that is the same in any Unicode form. It only decides what is compiled again, so two names may
/// share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NameKey(u64);

impl NameKey {
    /// Stands for a link to a file, a scene, a variable or an action.
    pub fn of(name: &str) -> Self {
        Self(if name.is_ascii() { xxh3_64(name.as_bytes()) } else { xxh3_64(normalized(name).as_bytes()) })
    }

    /// Stands for being an instance of a prefab, which unlike a link depends on what is in it.
    pub fn of_instance(prefab: &str) -> Self {
        Self(!Self::of(prefab).0)
    }
}

/// A map whose keys are names or paths.
pub(crate) trait NameMap {
    type Key: Borrow<str>;
    type Value;

    fn exact(&self, name: &str) -> Option<(&Self::Key, &Self::Value)>;

    fn entries(&self) -> impl Iterator<Item = (&Self::Key, &Self::Value)>;
}

impl<K: Borrow<str> + Ord, V> NameMap for BTreeMap<K, V> {
    type Key = K;
    type Value = V;

    fn exact(&self, name: &str) -> Option<(&K, &V)> {
        self.get_key_value(name)
    }

    fn entries(&self) -> impl Iterator<Item = (&K, &V)> {
        self.iter()
    }
}

impl<V> NameMap for OrdMap<String, V> {
    type Key = String;
    type Value = V;

    fn exact(&self, name: &str) -> Option<(&String, &V)> {
        self.get_key_value(name)
    }

    fn entries(&self) -> impl Iterator<Item = (&String, &V)> {
        self.iter()
    }
}

/// The entry of a map for a file's name or path, in whichever Unicode form the map has it.
pub(crate) fn find_named<'a, M: NameMap>(map: &'a M, name: &str) -> Option<(&'a M::Key, &'a M::Value)> {
    let exact = map.exact(name);
    if exact.is_some() || name.is_ascii() {
        return exact;
    }
    // Sprites are looked up in every frame, so only a path that mixes the forms is searched for.
    map.exact(&normalized(name))
        .or_else(|| map.exact(&name.nfd().collect::<String>()))
        .or_else(|| map.entries().find(|(key, _)| is_same_name(<M::Key as Borrow<str>>::borrow(key), name)))
}
