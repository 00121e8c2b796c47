//! Functions for texts. Positions and lengths count characters, not bytes.

use super::{Piece, Span};
use crate::{
    error::Error,
    host::Context,
    library::Library,
    limits::{Limit, check_items, check_text},
    operations::indexing::{self, byte_range, position, span},
    value::{Text, Value},
};

pub(super) fn declare(library: &mut Library) {
    library.section("Texts", "`` `${score} points` `` puts values into a text, and `+` joins anything to one. `text[0]` is a character and `text[1..3]` a part. A range can stand for `start, count`.");
    declare_reading(library);
    declare_splitting(library);
    declare_changing(library);
    declare_case(library);
}

/// Counts going through a text once.
fn scanned<'a>(cx: &mut Context, text: &'a Text) -> &'a str {
    cx.meter.spend(text.as_bytes().len() / 4);
    text
}

fn replace_with(cx: &mut Context, text: &mut Text, new: impl Into<Text>) -> Result<(), Limit> {
    *text = Text::counted(new, &mut cx.meter)?;
    Ok(())
}

fn part(cx: &mut Context, text: &Text, start: i64, count: i64) -> Text {
    text[byte_range(text, span(start, count, text.char_count()), &mut cx.meter)].into()
}

fn index_of(cx: &mut Context, text: &Text, wanted: Piece, start: i64) -> i64 {
    let characters = span(start, i64::MAX, text.char_count());
    let rest = &scanned(cx, text)[text.byte_offset(characters.start, &mut cx.meter)..];
    let found = rest.find(scanned(cx, &wanted.0)).filter(|_| !characters.is_empty());
    found.map_or(-1, |offset| (characters.start + rest[..offset].chars().count()) as i64)
}

fn chars(cx: &mut Context, text: &Text, start: i64, count: i64) -> Vec<char> {
    part(cx, text, start, count).chars().collect()
}

fn declare_reading(library: &mut Library) {
    library
        .property("text.len()", "How many characters, or bytes, it has.", Text::char_count)
        .property("text.bytes()", "", |text: &Text| text.as_bytes().len())
        .property("text.is_empty()", "", |text: &Text| text.as_bytes().is_empty())
        .function("text.get(index)", "That character, or `()`.", |cx: &mut Context, text: &Text, index: i64| {
            part(cx, text, position(index, text.char_count())? as i64, 1).chars().next()
        })
        .function(
            "text.contains(part)",
            "Whether it has that text or character.",
            |cx: &mut Context, text: &Text, part: Piece| scanned(cx, text).contains(scanned(cx, &part.0)),
        )
        .function("text.starts_with(part)", "", |cx: &mut Context, text: &Text, part: Piece| {
            text.starts_with(scanned(cx, &part.0))
        })
        .function("text.ends_with(part)", "", |cx: &mut Context, text: &Text, part: Piece| {
            text.ends_with(scanned(cx, &part.0))
        })
        .function(
            "text.index_of(part)",
            "Where that first is, or −1.",
            |cx: &mut Context, text: &Text, part: Piece| index_of(cx, text, part, 0),
        )
        .function("text.index_of(part, start)", "", index_of)
        .function("text.sub_string(start, count)", "A copy of a part.", part)
        .function("text.sub_string(start)", "", |cx: &mut Context, text: &Text, start: i64| {
            part(cx, text, start, i64::MAX)
        })
        .overload(|cx: &mut Context, text: &Text, span: Span| part(cx, text, span.0, span.1))
        .property("text.chars()", "A list of its characters.", |text: &str| text.chars().collect::<Vec<_>>())
        .function("text.to_chars()", "", |text: &str| text.chars().collect::<Vec<_>>())
        .function("text.chars(start, count)", "", chars)
        .function("text.chars(start)", "", |cx: &mut Context, text: &Text, start: i64| chars(cx, text, start, i64::MAX))
        .overload(|cx: &mut Context, text: &Text, span: Span| chars(cx, text, span.0, span.1));
}

fn split(cx: &mut Context, text: &Text, at: Piece, most: i64, from_end: bool) -> Result<Vec<Text>, Limit> {
    let (whole, at) = (scanned(cx, text), scanned(cx, &at.0));
    let most = if whole.is_empty() { 1 } else { usize::try_from(most.max(1)).unwrap_or(usize::MAX) };
    let parts: Vec<_> = if from_end {
        whole.rsplitn(most, at).map(Text::from).collect()
    } else {
        whole.splitn(most, at).map(Text::from).collect()
    };
    cx.meter.spend(2 * parts.len());
    check_items(parts.len()).map(|()| parts)
}

fn declare_splitting(library: &mut Library) {
    library
        .function(
            "text.split()",
            "A list of its words, or of its parts between separators, or of those before and after an index.",
            {
                |cx: &mut Context, text: &Text| -> Vec<Text> {
                    if text.is_empty() {
                        vec![text.clone()]
                    } else {
                        scanned(cx, text).split_whitespace().map(Text::from).collect()
                    }
                }
            },
        )
        .function("text.split(separator)", "", |cx: &mut Context, text: &Text, at: Piece| {
            split(cx, text, at, i64::MAX, false)
        })
        .overload(|cx: &mut Context, text: &Text, index: i64| {
            let index = span(index, 0, text.char_count()).start as i64;
            vec![part(cx, text, 0, index), part(cx, text, index, i64::MAX)]
        })
        .function("text.split(separator, most)", "", |cx: &mut Context, text: &Text, at: Piece, most: i64| {
            split(cx, text, at, most, false)
        })
        .function("text.split_rev(separator)", "The same from the end.", |cx: &mut Context, text: &Text, at: Piece| {
            split(cx, text, at, i64::MAX, true)
        })
        .function("text.split_rev(separator, most)", "", |cx: &mut Context, text: &Text, at: Piece, most: i64| {
            split(cx, text, at, most, true)
        });
}

fn crop(cx: &mut Context, text: &mut Text, start: i64, count: i64) -> Result<(), Limit> {
    let kept = part(cx, text, start, count);
    replace_with(cx, text, kept)
}

fn pop(cx: &mut Context, text: &mut Text, count: i64) -> Result<Text, Limit> {
    let kept = (text.char_count() as i64 - count.max(0)).max(0);
    let popped = part(cx, text, kept, i64::MAX);
    crop(cx, text, 0, kept).map(|()| popped)
}

fn replace(cx: &mut Context, text: &mut Text, old: Piece, new: Piece) -> Result<(), Limit> {
    if text.is_empty() {
        return Ok(());
    }
    // The result is measured before it is made.
    let count = scanned(cx, text).matches(scanned(cx, &old.0)).count();
    check_text(count.saturating_mul(new.0.len()))?;
    cx.meter.spend(2 * count);
    let replaced = text.replace(&*old.0, &new.0);
    replace_with(cx, text, replaced)
}

fn pad(cx: &mut Context, text: &mut Text, length: i64, filler: Piece) -> Result<(), Limit> {
    let length = usize::try_from(length.max(0)).unwrap_or(usize::MAX);
    check_text(length)?;
    let more: String = filler.0.chars().cycle().take(length.saturating_sub(text.char_count())).collect();
    cx.meter.spend(more.len() / 4);
    text.append(&more, &mut cx.meter)
}

fn declare_changing(library: &mut Library) {
    library
        .changing(
            "text.append(value)",
            "These change the text itself, and give nothing.",
            |cx: &mut Context, text: &mut Text, value: &Value| text.append(&cx.to_text(value)?, &mut cx.meter),
        )
        .changing("text.replace(old, new)", "", replace)
        .changing("text.remove(part)", "", |cx: &mut Context, text: &mut Text, old: Piece| {
            replace(cx, text, old, Piece(Text::default()))
        })
        .changing("text.trim()", "", |cx: &mut Context, text: &mut Text| {
            let trimmed = Text::from(scanned(cx, text).trim());
            replace_with(cx, text, trimmed)
        })
        .changing("text.pad(length, filler)", "", pad)
        .changing("text.set(index, character)", "", |cx: &mut Context, text: &mut Text, index: i64, new: char| {
            if position(index, text.char_count()).is_some() {
                let mut changed = Value::Text(text.clone());
                indexing::set(&mut changed, &index.into(), &new.into(), &mut cx.meter)?;
                *text = cx.to_text(&changed)?;
            }
            Ok::<_, Error>(())
        })
        .changing("text.crop(start, count)", "Keeps only a part, or nothing.", crop)
        .changing("text.crop(start)", "", |cx: &mut Context, text: &mut Text, start: i64| {
            crop(cx, text, start, i64::MAX)
        })
        .changing_overload(|cx: &mut Context, text: &mut Text, span: Span| crop(cx, text, span.0, span.1))
        .changing("text.truncate(length)", "", |cx: &mut Context, text: &mut Text, length: i64| {
            crop(cx, text, 0, length)
        })
        .changing("text.clear()", "", |_: &mut Context, text: &mut Text| *text = Text::default())
        .changing(
            "text.pop()",
            "Takes off the last character, or so many, and gives that.",
            |cx: &mut Context, text: &mut Text| pop(cx, text, 1).map(|last| last.chars().next()),
        )
        .changing("text.pop(count)", "", pop);
}

/// The one character that another becomes, or itself if it would become several.
fn only(original: char, mut changed: impl ExactSizeIterator<Item = char>) -> char {
    if changed.len() == 1 { changed.next().unwrap_or(original) } else { original }
}

fn declare_case(library: &mut Library) {
    type Case = (&'static str, fn(&str) -> String, fn(char) -> char);
    let upper: Case = ("upper", str::to_uppercase, |letter| only(letter, letter.to_uppercase()));
    let lower: Case = ("lower", str::to_lowercase, |letter| only(letter, letter.to_lowercase()));
    for ((case, of_text, of_char), doc) in
        [(upper, "A copy in capitals or small letters; or changes it so."), (lower, "")]
    {
        let convert = move |cx: &mut Context, text: &Text| {
            cx.meter.spend(text.as_bytes().len());
            of_text(text)
        };
        library
            .function(&format!("text.to_{case}()"), doc, convert)
            .overload(of_char)
            .changing(&format!("text.make_{case}()"), "", move |cx: &mut Context, text: &mut Text| {
                let converted = convert(cx, text);
                replace_with(cx, text, converted)
            })
            .changing_overload(move |_: &mut Context, letter: &mut char| *letter = of_char(*letter));
    }
}
