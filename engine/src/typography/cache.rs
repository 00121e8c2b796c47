//! Remembers laid-out texts, so that one which does not change is shaped once.

use std::{
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{xxh3_64_with_seed, xxh3_128_with_seed};

use super::block::Block;
use crate::controls::Device;

/// How many letters are shaped before the texts that were not used meanwhile are forgotten. Those that are remembered
/// do not count, so that thousands of texts in view do not push each other out.
const LETTERS_PER_GENERATION: usize = 1 << 16;

/// What a text takes of that, beyond its letters.
const LETTERS_PER_ENTRY: usize = 8;

/// A wrap width is counted in these parts of a line's height, so that rounding errors neither miss the cache nor wrap
/// a text at the width that was measured for it.
const WIDTH_STEPS: f64 = 1024.0;

/// All that a layout depends on, apart from its fonts.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub text: &'a str,
    pub is_markup: bool,
    /// In line heights. Infinite if it does not wrap.
    pub width: f64,
    /// Whose prompts it shows. With none, the widest.
    pub device: Option<Device>,
}

impl<'a> Request<'a> {
    pub fn new(text: &'a str, is_markup: bool, width: Option<f64>, device: Option<Device>) -> Self {
        let width = width.map_or(f64::INFINITY, |width| ((width * WIDTH_STEPS).round() + 1.0) / WIDTH_STEPS);
        // Most texts have no prompt, and are then measured and drawn from one entry.
        let device = device.filter(|_| is_markup && text.contains('|'));
        Self { text, is_markup, width, device }
    }

    fn key<'b>(&self, font_paths: impl Iterator<Item = &'b str>) -> u128 {
        let options = [u8::from(self.is_markup), self.device.map_or(u8::MAX, |device| device as u8)];
        let seed = xxh3_64_with_seed(&options, self.width.to_bits());
        let seed = font_paths.fold(seed, |seed, path| xxh3_64_with_seed(path.as_bytes(), seed));
        xxh3_128_with_seed(self.text.as_bytes(), seed)
    }
}

#[derive(Default)]
pub(crate) struct LayoutCache(Mutex<Generations>);

#[derive(Default)]
struct Generations {
    recent: FxHashMap<u128, Arc<Block>>,
    older: FxHashMap<u128, Arc<Block>>,
    recent_letters: usize,
    letters_shaped: usize,
}

impl fmt::Debug for LayoutCache {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("LayoutCache")
    }
}

impl LayoutCache {
    fn lock(&self) -> MutexGuard<'_, Generations> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The block for a request in these fonts, which `lay_out` makes unless it is remembered.
    pub(super) fn get<'a>(
        &self,
        request: Request,
        font_paths: impl Iterator<Item = &'a str>,
        lay_out: impl FnOnce() -> Block,
    ) -> Arc<Block> {
        let key = request.key(font_paths);
        let mut cache = self.lock();
        if let Some(block) = cache.recent.get(&key) {
            return block.clone();
        }
        let block = cache.older.remove(&key).unwrap_or_else(|| {
            let block = lay_out();
            cache.letters_shaped += block.clusters.len();
            cache.recent_letters += block.clusters.len() + LETTERS_PER_ENTRY;
            Arc::new(block)
        });
        if cache.recent_letters > LETTERS_PER_GENERATION {
            cache.older = std::mem::take(&mut cache.recent);
            cache.recent_letters = 0;
        }
        cache.recent.insert(key, block.clone());
        block
    }

    pub fn letters_shaped(&self) -> usize {
        self.lock().letters_shaped
    }
}
