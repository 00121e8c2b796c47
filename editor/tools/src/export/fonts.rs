//! Leaves out of large fonts the letters that a game never shows.
//!
//! Only outlines go. Glyphs keep their numbers, and the tables that a layout is worked out from are copied whole, so
//! the exported game measures every text exactly as the editor does, and its replays agree.

use std::{collections::BTreeSet, ops::RangeInclusive};

use ledge_engine::{
    Document, Registry,
    content::asset_kind,
    files::locale_code,
    project::{FileKind, Files, json, normalized},
    schema::Link,
    typography::Font,
};
use read_fonts::{
    FontRef,
    collections::IntSet,
    ps::cff::CffFontRef,
    types::{GlyphId, Tag},
};
use serde_json::Value;
use skera::{Plan, SubsetFlags, subset_font};

use super::content::literals_in;
use crate::usage::rust_sources;

/// A smaller font is exported as it is.
const LARGE_FONT_BYTES: usize = 100_000;

/// The component that lets players type any letter.
const TEXT_FIELD: &str = "TextField";

const COPIED_TABLES: [&[u8; 4]; 11] =
    [b"cmap", b"hhea", b"hmtx", b"OS/2", b"GDEF", b"GSUB", b"GPOS", b"kern", b"kerx", b"trak", b"CFF "];

/// Variations, bitmaps and colours, which the engine does not draw.
const DROPPED_TABLES: [&[u8; 4]; 9] = [b"gvar", b"HVAR", b"VVAR", b"vhea", b"vmtx", b"CBLC", b"CBDT", b"sbix", b"COLR"];

/// With these, the glyphs that a letter can become or their outlines cannot be picked out.
const UNDIVIDABLE_TABLES: [&[u8; 4]; 3] = [b"morx", b"mort", b"CFF2"];

/// The PostScript command that ends a glyph.
const END_CHAR: u8 = 14;

/// Latin-1, which has the digits and the names of keys, and the ellipsis, the arrows and the pointer that the engine draws.
const ALWAYS_KEPT: [RangeInclusive<u32>; 4] = [0x20..=0xff, 0x2026..=0x2026, 0x2190..=0x2193, 0x25bc..=0x25bc];

/// The shaper puts these on a plain letter where a font lacks the accented one.
const ACCENTS: RangeInclusive<u32> = 0x300..=0x36f;

/// Chinese characters and Korean syllables, which are kept one by one. They are what makes a font large.
const IDEOGRAPHS: [RangeInclusive<u32>; 4] = [0x3400..=0x9fff, 0xac00..=0xd7af, 0xf900..=0xfaff, 0x1_0000..=0x10_ffff];

/// Letters that the shaper may put in place of those of a script, in a font that has no rules of its own for it.
const STAND_INS: [(RangeInclusive<u32>, RangeInclusive<u32>); 3] =
    [(0x590..=0x5ff, 0xfb1d..=0xfb4f), (0x600..=0x6ff, 0xfb50..=0xfeff), (0xe00..=0xe7f, 0xf700..=0xf8ff)];

/// The files of a game, with each large font cut down to the letters that they and its project's Rust hold.
pub fn with_used_letters_only(mut files: Files, game: &Document, project: &Document) -> Files {
    let is_large_font = |path: &str, size: usize| asset_kind(path) == Some(Link::Font) && size > LARGE_FONT_BYTES;
    let large = files.iter().filter(|(path, bytes)| is_large_font(path, bytes.len()));
    let large: Vec<_> = large.map(|(path, bytes)| (path.to_owned(), bytes.clone())).collect();
    let mut texts = all_texts(&files, game);
    let rust: Vec<_> = rust_sources(project).into_iter().map(|(_, source)| source).collect();
    if texts.contains(TEXT_FIELD) || rust.iter().any(|source| source.contains(TEXT_FIELD)) {
        return files;
    }
    texts.extend(rust);
    let letters = letters_to_keep(&texts);
    for (path, bytes) in large {
        if let Some(smaller) = subset(&bytes, &letters) {
            files.insert(&path, smaller);
        }
    }
    files
}

/// Every string of the settings, scenes, prefabs, scripts, data files and translations, and the engine's own words.
fn all_texts(files: &Files, game: &Document) -> BTreeSet<String> {
    let content = game.content();
    let mut texts: BTreeSet<_> = content.languages().map(|code| content.language_name(code)).collect();
    texts.extend(Registry::of(content).texts(content));
    for (path, bytes) in files.iter() {
        if asset_kind(path) == Some(Link::Script) {
            texts.extend(literals_in(game, path).into_iter().map(|literal| literal.text));
        } else if let Some(data) = content.assets.data(path) {
            add_strings(data.value().ok().and_then(|value| value.to_json().ok()).unwrap_or_default(), &mut texts);
        } else if FileKind::of(path).is_some() {
            add_strings(json::parse_file(path, bytes).unwrap_or_default().into(), &mut texts);
        } else if locale_code(path).is_some() {
            texts.insert(String::from_utf8_lossy(bytes).into());
        }
    }
    texts
}

fn add_strings(value: Value, texts: &mut BTreeSet<String>) {
    match value {
        Value::String(text) => _ = texts.insert(text),
        Value::Array(items) => items.into_iter().for_each(|item| add_strings(item, texts)),
        Value::Object(fields) => {
            for (name, item) in fields {
                texts.insert(name);
                add_strings(item, texts);
            }
        }
        _ => {}
    }
}

/// An alphabet is small and is kept whole, since scripts change the case of letters and the shaper takes them apart.
fn letters_to_keep(texts: &BTreeSet<String>) -> IntSet<u32> {
    let mut used = BTreeSet::new();
    for text in texts.iter().filter(|text| !text.is_ascii()) {
        used.extend([text.clone(), normalized(text), text.to_uppercase(), text.to_lowercase()].concat().chars());
    }
    let mut kept: IntSet<u32> = ALWAYS_KEPT.into_iter().flatten().collect();
    kept.extend(Font::ROUND_LETTERS.chars().map(u32::from));
    if !used.is_empty() {
        kept.insert_range(ACCENTS);
    }
    for letter in used.into_iter().map(u32::from) {
        let is_ideograph = IDEOGRAPHS.iter().any(|range| range.contains(&letter));
        kept.insert_range(if is_ideograph { letter..=letter } else { letter & !0x7f..=letter | 0x7f });
        for (_, stand_ins) in STAND_INS.into_iter().filter(|(script, _)| script.contains(&letter)) {
            kept.insert_range(stand_ins);
        }
    }
    kept
}

/// The font with the outlines of these letters only, and of all that shaping can make of them.
fn subset(bytes: &[u8], letters: &IntSet<u32>) -> Option<Vec<u8>> {
    let font = FontRef::new(bytes).ok()?;
    if UNDIVIDABLE_TABLES.into_iter().any(|tag| font.table_data(Tag::new(tag)).is_some()) {
        return None;
    }
    let flags = SubsetFlags::SUBSET_FLAGS_RETAIN_GIDS
        | SubsetFlags::SUBSET_FLAGS_RETAIN_NUM_GLYPHS
        | SubsetFlags::SUBSET_FLAGS_NOTDEF_OUTLINE
        | SubsetFlags::SUBSET_FLAGS_NO_HINTING;
    let dropped = DROPPED_TABLES.into_iter().map(Tag::new).collect();
    // All scripts and features; and all names, among which is the font's licence.
    let (scripts, features, names, languages) = (IntSet::all(), IntSet::all(), IntSet::all(), IntSet::all());
    let mut plan =
        Plan::new(&IntSet::empty(), letters, &font, flags, &dropped, &scripts, &features, &names, &languages);
    plan.set_no_subset_tables(&COPIED_TABLES.into_iter().map(Tag::new).collect());
    let kept = plan.old_to_new_glyph_mapping().map(|(glyph, _)| glyph).collect();
    let blanked = without_other_post_script_outlines(bytes, &font, &kept);
    subset_font(&FontRef::new(blanked.as_deref().unwrap_or(bytes)).ok()?, &plan).ok()
}

/// skera takes only TrueType outlines out. PostScript ones are overwritten where they lie, and then pack to nothing.
fn without_other_post_script_outlines(bytes: &[u8], font: &FontRef, kept: &IntSet<GlyphId>) -> Option<Vec<u8>> {
    let glyphs = CffFontRef::new(font.table_data(Tag::new(b"CFF "))?.as_bytes(), 0, None).ok()?;
    let mut blanked = bytes.to_vec();
    for glyph in (0..glyphs.num_glyphs()).filter(|glyph| !kept.contains(GlyphId::new(*glyph))) {
        let outline = glyphs.charstrings().get(glyph as usize)?;
        let start = outline.as_ptr().addr() - bytes.as_ptr().addr();
        blanked[start..start + outline.len()].fill(END_CHAR);
    }
    Some(blanked)
}
