//! Texts, for scripts.

use glam::DVec2;
use ledge_script::{Context, Library, Meter};

use super::Text;
use crate::{
    script::Answer,
    typography::{Label, TextLayout},
    world::{Obj, World},
};

/// The script steps that laying out a text counts for, and each of its bytes. A cached one counts as much, since a
/// limit must be reached at the same place in every run.
const STEPS_PER_TEXT: usize = 500;
const STEPS_PER_BYTE: usize = 25;

/// Lays out a label, unless that would take the script past its limit, which then stops it.
fn counted_layout(meter: &mut Meter, label: &Label) -> Option<TextLayout> {
    meter.spend(STEPS_PER_TEXT + STEPS_PER_BYTE * label.text.len());
    (meter.steps_left() >= 0).then(|| label.layout())
}

fn layout_of(cx: &mut Context, me: Obj) -> Answer<Option<TextLayout>> {
    let mut meter = cx.meter;
    let world = cx.host::<World>()?;
    let handle = world.require::<Text>(me).map_err(|cause| cause.to_string())?;
    let text = world.settings(handle);
    let layout = counted_layout(&mut meter, &text.label(world, handle, &text.filled_in(world, handle)));
    cx.meter = meter;
    Ok(layout)
}

fn measure_text(cx: &mut Context, text: &str, size: f64, width: Option<f64>) -> Answer<DVec2> {
    if !(size.is_finite() && size > 0.0) {
        return Err(format!("a text's size must be more than 0, not {size}").into());
    }
    let content = cx.host::<World>()?.content().clone();
    let layout = counted_layout(&mut cx.meter, &Label { width, ..Label::new(text, content.fonts(""), size) });
    Ok(layout.map_or(DVec2::ZERO, |layout| layout.size()))
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("Looks", "")
        .getter("me.text", "What its Text says.", |world: &mut World, me: Obj| {
            world.get::<Text>(me).map(|text| ledge_script::Text::from(&*world.settings(text).text)).unwrap_or_default()
        })
        .setter(|world: &mut World, me: Obj, words: &str| {
            world.require(me).map(|text| world.change(text, |text: &mut Text| text.text = words.into()))
        })
        .costs(20)
        .getter(
            "me.text_size",
            "The width and height of its Text's lines, before the object is scaled.",
            |cx: &mut Context, me: Obj| -> Answer<DVec2> { Ok(layout_of(cx, me)?.map_or(DVec2::ZERO, |it| it.size())) },
        )
        .getter(
            "me.letter_count",
            "How many letters its Text's `reveal` goes through. An icon and a prompt are one each.",
            |cx: &mut Context, me: Obj| -> Answer<i64> {
                Ok(layout_of(cx, me)?.map_or(0, |it| it.letter_count() as i64))
            },
        )
        .function(
            "measure_text(text, size)",
            "The width and height of a plain text in the project's font. With a `width`, it wraps there.",
            |cx: &mut Context, text: &str, size: f64| measure_text(cx, text, size, None),
        )
        .function("measure_text(text, size, width)", "", |cx: &mut Context, text: &str, size: f64, width: f64| {
            measure_text(cx, text, size, Some(width))
        });
}
