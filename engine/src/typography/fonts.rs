//! The chain of fonts that one text is set in.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use super::{
    Font,
    block::Block,
    cache::{LayoutCache, Request},
    characters,
};
use crate::{files::find_named, media::Image};

/// How many missing letters a warning lists.
const MAX_LETTERS_NAMED: usize = 12;

/// The fonts of a text. Each letter comes from the first that has it: the text's own, the project's, the project's
/// fallback fonts in order, and the built-in one. [`Content::fonts`](crate::Content::fonts) gives them.
#[derive(Clone, Copy, Debug)]
pub struct Fonts<'a> {
    /// All of the project's.
    pub(crate) by_path: &'a BTreeMap<String, Arc<Font>>,
    pub(crate) built_in: &'a Arc<Font>,
    pub(crate) layouts: &'a LayoutCache,
    /// What icons are found in.
    pub(crate) images: &'a BTreeMap<String, Arc<Image>>,
    /// These are paths. An empty one is the built-in font.
    pub(crate) own: &'a str,
    pub(crate) project: &'a str,
    pub(crate) fallbacks: &'a [String],
}

impl<'a> Fonts<'a> {
    /// The whole built-in font alone, for tools. A game asks [its content](crate::Content::built_in_fonts).
    pub fn built_in() -> Self {
        static LAYOUTS: LazyLock<LayoutCache> = LazyLock::new(LayoutCache::default);
        static FONTS: BTreeMap<String, Arc<Font>> = BTreeMap::new();
        static IMAGES: BTreeMap<String, Arc<Image>> = BTreeMap::new();
        let built_in = Font::built_in();
        Self { by_path: &FONTS, built_in, layouts: &LAYOUTS, images: &IMAGES, own: "", project: "", fallbacks: &[] }
    }

    /// The letters of a plain text that none of these fonts has, each once. They are drawn as boxes.
    pub fn missing_letters(&self, text: &str) -> Vec<char> {
        // The built-in font has all of these.
        if text.is_ascii() {
            return Vec::new();
        }
        let chain = self.chain();
        let mut missing: Vec<char> = characters::needed_letters(text.chars()).collect();
        crate::sorting::sort(&mut missing);
        missing.dedup();
        missing.retain(|letter| !chain.iter().any(|font| font.has(*letter)));
        missing
    }

    /// What to tell the author of a text that has [missing letters](Self::missing_letters).
    pub fn missing_letters_warning(&self, text: &str) -> Option<String> {
        let missing = self.missing_letters(text);
        let first = u32::from(*missing.first()?);
        let named: String = missing.iter().take(MAX_LETTERS_NAMED).collect();
        let others = missing.len().saturating_sub(MAX_LETTERS_NAMED);
        let others = if others == 0 { String::new() } else { format!(" and {others} more") };
        Some(format!(
            "no font has the letters \"{named}\"{others} (the first is U+{first:04X}), so they show as boxes; add a font \
             that has them to the project's fallback_fonts"
        ))
    }

    /// How many letters have been shaped for this version of the project's assets. An unchanged text adds none.
    pub fn letters_shaped(&self) -> usize {
        self.layouts.letters_shaped()
    }

    fn paths(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        [self.own, self.project].into_iter().chain(self.fallbacks.iter().map(String::as_str))
    }

    /// Never empty.
    pub(super) fn chain(&self) -> Vec<Arc<Font>> {
        let find = |path| find_named(self.by_path, path).map(|(_, font)| font);
        let first = find(self.own).unwrap_or(self.built_in);
        let others = self.paths().filter_map(find).chain([self.built_in]).filter(|font| font.id != first.id);
        [first].into_iter().chain(others).cloned().collect()
    }

    pub(super) fn icon(&self, path: &str) -> Arc<Image> {
        find_named(self.images, path).map_or(Image::placeholder(), |(_, image)| image).clone()
    }

    pub(super) fn block(&self, request: Request) -> Arc<Block> {
        self.layouts.get(request, self.paths(), || Block::new(request, self))
    }
}
