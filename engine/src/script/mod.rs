//! A project's scripts, compiled: their callbacks, the fields that they declare and what they name. The language itself
//! is the crate `ledge-script`, and [`game::scripting`](crate::game::scripting) runs them.

mod callbacks;
mod fields;
mod literals;
mod mentions;
mod program;
mod sources;

pub use fields::{OBJECT_KEY, OverrideError};
pub use ledge_script::{Census, Function, Host, Item, ItemKind, Kinds, Library, List, Map, Text, Value};
pub use literals::{Literal, Literals, Usage};
pub use program::Program;
pub use sources::source_text;

pub(crate) use callbacks::{CALLBACKS_SECTION, Callback};
pub(crate) use mentions::Mention;

/// What a function that scripts call gives back.
pub type Answer<T = ()> = Result<T, ledge_script::Error>;

/// For [`Library::reads`]: the function reads something that the solver knows nothing of, such as the tick count or the
/// save slot. Unless it says so, the solver merges states that a script can tell apart.
pub const READS_UNKNOWN: u32 = 1;

/// For [`Library::names`]: the argument is the name of an object.
pub const OBJECT_NAME: &str = "object name";

/// For [`Library::names`]: the argument is a text that players read, or a list of them, for `ledge translate` to extract.
pub const WORDS: &str = "words";

/// The same for the plural of the function's [`WORDS`].
pub const PLURAL_WORDS: &str = "plural words";

/// The same for the context of its [`WORDS`].
pub const WORDS_CONTEXT: &str = "context of words";

/// The same for the name of who says its [`WORDS`].
pub const SPEAKER: &str = "speaker";

/// The callbacks that every script can have, and the functions that declare its fields.
pub(crate) fn base_functions() -> Library {
    let mut library = Library::default();
    callbacks::declare(&mut library);
    fields::declare(&mut library);
    library
}

/// A Markdown page of every callback, function and property.
pub fn reference(library: &Library) -> String {
    let introduction = "# Script reference\n\nAll that a script can use, as `ledge schema` writes this page from the \
                        registered functions. [Scripts](scripts.md) explains how scripts work. `me` is any object, \
                        and a property with `=` can also be set.\n";
    format!("{introduction}{}", library.reference())
}
