//! The log, for scripts.

use ledge_script::{Context, Library};

use crate::{
    log::{Level, Message},
    value::Value,
    world::World,
};

/// Where there is no game, as in `fields`, there is no log either.
fn log(cx: &mut Context, level: Level, text: &str) {
    let place = cx.location();
    let message = Message::new(level, place.as_ref().map_or("", |place| &place.file), format!("{text:.2000}"));
    if let Ok(world) = cx.host::<World>() {
        world.log_message(Message { line: place.map(|place| place.line), ..message });
    }
}

pub(super) fn declare(library: &mut Library) {
    library.section("The log", "");
    for (form, doc, level) in [
        ("print(value)", "Adds a line, with the script's path as its source.", Level::Info),
        ("log_info(value)", "", Level::Info),
        ("log_warning(value)", "", Level::Warning),
        ("log_error(value)", "", Level::Error),
    ] {
        library.function(form, doc, move |cx: &mut Context, value: &Value| {
            cx.to_text(value).map(|text| log(cx, level, &text))
        });
    }
    library
        .function("debug(value)", "", |cx: &mut Context, value: &Value| {
            cx.to_debug_text(value).map(|text| log(cx, Level::Info, &text))
        })
        .function("print()", "", |cx: &mut Context| log(cx, Level::Info, ""))
        .costs(100);
}
