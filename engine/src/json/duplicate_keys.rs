//! Finds a key that stands twice in one JSON object, as after a merge. serde_json would silently keep the last.

use std::borrow::Cow;

use crate::problem::Problem;

/// Fails, naming both lines, if a key stands twice in one object. `text` must be valid JSON.
pub fn refuse_duplicate_keys(file: &str, text: &str) -> Result<(), Problem> {
    let Some((key, first, second)) = find_duplicate(text) else { return Ok(()) };
    let line = |offset: usize| text[..offset].matches('\n').count() + 1;
    let (first, second) = (line(first), line(second));
    let cause = format!("the key {key:?} stands twice in one object, on line {first} and line {second}; keep one");
    Err(Problem::error(file, format!("line {second}"), cause))
}

/// A key and the offsets of two of its places.
fn find_duplicate(text: &str) -> Option<(Cow<'_, str>, usize, usize)> {
    let bytes = text.as_bytes();
    // The keys of all open objects with their offsets, and the index at which each object's keys begin.
    let mut keys: Vec<(Cow<str>, usize)> = Vec::new();
    let mut object_starts = Vec::new();
    let mut last_string = 0..0;
    let mut at = 0;
    while let Some(byte) = bytes.get(at) {
        match byte {
            b'"' => {
                let end = closing_quote(bytes, at)?;
                last_string = at..end + 1;
                at = end;
            }
            b':' => keys.push((unquote(&text[last_string.clone()])?, last_string.start)),
            b'{' => object_starts.push(keys.len()),
            b'}' => {
                let start = object_starts.pop()?;
                let own = &mut keys[start..];
                own.sort_unstable();
                if let Some(pair) = own.windows(2).find(|pair| pair[0].0 == pair[1].0) {
                    return Some((pair[0].0.clone(), pair[0].1, pair[1].1));
                }
                keys.truncate(start);
            }
            _ => {}
        }
        at += 1;
    }
    None
}

fn closing_quote(bytes: &[u8], opening: usize) -> Option<usize> {
    let mut at = opening + 1;
    loop {
        at += memchr::memchr2(b'"', b'\\', bytes.get(at..)?)?;
        if bytes[at] == b'"' {
            return Some(at);
        }
        at += 2;
    }
}

fn unquote(string: &str) -> Option<Cow<'_, str>> {
    if string.contains('\\') {
        serde_json::from_str(string).ok().map(Cow::Owned)
    } else {
        string.strip_prefix('"')?.strip_suffix('"').map(Cow::Borrowed)
    }
}
