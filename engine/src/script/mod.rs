//! Gameplay scripts in the game: the functions that they can call, and their calls that are waiting. The language
//! itself is the crate `ledge-script`. A script keeps its state in `this`, which lies in the world like any other.
//!
//! A function that shows a script the input, the tick count, the view, an animation or the save slot must note so in
//! the world's [`Reads`](crate::world::Reads). The solver would otherwise merge states that the script can tell apart.

mod callbacks;
mod calls;
mod chance;
mod facts;
mod fields;
mod finding;
mod game;
mod host;
mod literals;
mod mentions;
mod motion;
mod objects;
mod player;
mod program;
mod sound;
mod sources;
mod tasks;
mod timing;
mod waiting;

pub use fields::OBJECT_KEY;
pub use ledge_script::{Function, List, Map, Text, Value};
pub use literals::{Literal, Literals, Usage};
pub use program::Program;

pub(crate) use callbacks::Callback;
pub(crate) use calls::{Entry, call};
pub(crate) use facts::discrete;
pub(crate) use host::ScriptRuntime;
pub(crate) use mentions::Mention;
pub(crate) use tasks::{Tasks, advance_waits, resume_due, wake};
pub(crate) use timing::timer_entry;

use std::sync::LazyLock;

use ledge_script::Library;

/// What a function that scripts call gives back.
type Answer<T = ()> = Result<T, ledge_script::Error>;

/// The engine's own functions.
static GAME_LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let mut library = Library::default();
    let subjects = [
        callbacks::declare,
        fields::declare,
        waiting::declare,
        objects::declare,
        motion::declare,
        player::declare,
        timing::declare,
        finding::declare,
        game::declare,
        sound::declare,
        chance::declare,
    ];
    for declare in subjects {
        declare(&mut library);
    }
    library
});

/// Those and the language's.
static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let mut library = GAME_LIBRARY.clone();
    ledge_script::declare_standard(&mut library);
    library
});

/// A Markdown page of every callback, function and property.
pub fn reference() -> String {
    let introduction = "# Script reference\n\nAll that a script can use, as `ledge schema` writes this page from the \
                        registered functions. [Scripts](scripts.md) explains how scripts work. `me` is any object, \
                        and a property with `=` can also be set.\n";
    format!("{introduction}{}", LIBRARY.reference())
}

/// The name of every callback, function and property.
pub fn names() -> impl Iterator<Item = &'static str> {
    LIBRARY.words()
}

/// The ways of writing a name and what they mean, on a line.
pub fn meaning(name: &str) -> Option<String> {
    LIBRARY.meaning(name)
}
