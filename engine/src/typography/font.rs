//! One font file.

use std::{
    fmt,
    sync::{Arc, LazyLock, OnceLock},
};

use harfrust::{GlyphBuffer, ShapeOptions, ShaperData, UnicodeBuffer};
use skrifa::{
    FontRef, GlyphId,
    charmap::MappingIndex,
    instance::{LocationRef, Size},
    metrics::Metrics,
    raw::TableProvider,
};
use xxhash_rust::xxh3::xxh3_64;

use super::Outline;

/// A font whose lines are more pixels high than this is not taken for a pixel font.
const MAX_PIXELS_PER_LINE: f64 = 48.0;

/// A TrueType or OpenType font.
pub struct Font {
    /// A hash of its file, by which caches know it.
    pub(crate) id: u64,
    bytes: Arc<[u8]>,
    letters: MappingIndex,
    /// These three are in the font's own units.
    pub(crate) em: f64,
    pub(crate) ascent: f64,
    pub(crate) line_height: f64,
    /// These two are worked out when they are first needed, since a project may hold fonts that it hardly uses.
    shaper_data: OnceLock<ShaperData>,
    pixel_size: OnceLock<Option<f32>>,
}

/// A file that cannot be read as a font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not a TrueType or OpenType font")]
pub struct NotAFont;

impl Font {
    /// The letters by which a pixel font is recognised. In any other font they have curves and slants.
    pub const ROUND_LETTERS: &str = "Sag2あ永";

    /// The file of the built-in font.
    pub const BUILT_IN: &[u8] = epaint_default_fonts::HACK_REGULAR;

    /// Reads a font file.
    pub fn from_file(bytes: Arc<[u8]>) -> Result<Self, NotAFont> {
        let tables = FontRef::from_index(&bytes, 0).map_err(|_| NotAFont)?;
        let Metrics { units_per_em, ascent, descent, .. } =
            Metrics::new(&tables, Size::unscaled(), LocationRef::default());
        if units_per_em == 0 || tables.hhea().is_err() || tables.maxp().is_err() {
            return Err(NotAFont);
        }
        let em = f64::from(units_per_em);
        Ok(Self {
            id: xxh3_64(&bytes),
            letters: MappingIndex::new(&tables),
            em,
            ascent: ascent.into(),
            line_height: if ascent > descent { f64::from(ascent - descent) } else { em },
            shaper_data: OnceLock::new(),
            pixel_size: OnceLock::new(),
            bytes,
        })
    }

    pub(crate) fn built_in() -> &'static Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Font>> =
            LazyLock::new(|| Arc::new(Font::from_file(Font::BUILT_IN.into()).expect("the built-in font is a font")));
        &BUILT_IN
    }

    fn tables(&self) -> FontRef<'_> {
        FontRef::from_index(&self.bytes, 0).expect("it was read when it was loaded")
    }

    fn glyph_of(&self, letter: char) -> Option<GlyphId> {
        self.letters.charmap(&self.tables()).map(letter).filter(|glyph| *glyph != GlyphId::NOTDEF)
    }

    /// Whether it has a letter.
    pub fn has(&self, letter: char) -> bool {
        self.glyph_of(letter).is_some()
    }

    /// Chooses and places glyphs, in the font's own units.
    pub(super) fn shape(&self, letters: UnicodeBuffer) -> GlyphBuffer {
        let tables = self.tables();
        let data = self.shaper_data.get_or_init(|| ShaperData::new(&tables));
        data.shaper(&tables).build().shape(letters, ShapeOptions::new())
    }

    pub(crate) fn outline(&self, glyph: GlyphId) -> Outline {
        Outline::read(&self.tables(), glyph)
    }

    /// For a pixel font, the side of one of its pixels in the font's own units.
    pub(crate) fn pixel_size(&self) -> Option<f32> {
        *self.pixel_size.get_or_init(|| {
            let samples = Self::ROUND_LETTERS.chars().filter_map(|letter| self.glyph_of(letter));
            let size = Outline(samples.flat_map(|glyph| self.outline(glyph).0).collect()).grid_size()?;
            (self.line_height / f64::from(size) <= MAX_PIXELS_PER_LINE).then_some(size)
        })
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Font({} bytes)", self.bytes.len())
    }
}
