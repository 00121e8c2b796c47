//! Chooses each character's font, and turns runs of one font, script and direction into glyphs.

use std::{ops::Range, sync::Arc};

use glam::DVec2;
use harfrust::{Direction, Script, UnicodeBuffer, script};
use skrifa::GlyphId;
use smallvec::SmallVec;
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_linebreak::{BreakClass, break_property, linebreaks};

use super::{
    Font, Fonts,
    characters::{Character, Kind, Look, needed_letters},
};
use crate::media::Image;

/// The room between a key cap's edge and its name, in line heights.
const CAP_PADDING: f64 = 0.25;

/// A pixel font's em can be its whole line. Japanese of that size would touch the next line, so it is kept to this share.
const LARGEST_FALLBACK_EM: f64 = 0.875;

/// The least that a line can be broken into: a letter with its accents, a ligature or an icon. Lengths are in line
/// heights.
#[derive(Clone, Debug)]
pub(crate) struct Cluster {
    pub ink: Ink,
    pub look: Look,
    /// Where it is written in the text.
    pub bytes: Range<usize>,
    /// Its number among the letters that a typewriter reveals.
    pub letter: usize,
    /// Its left edge, from that of its line.
    pub x: f64,
    pub advance: f64,
    pub(super) level: Level,
    pub(super) is_space: bool,
    pub(super) may_begin_line: bool,
    pub(super) continues_prompt: bool,
}

/// What a cluster shows.
#[derive(Clone, Debug)]
pub(crate) enum Ink {
    /// Glyphs of the font with that index in the chain, each with its offset from the cluster's left on the baseline.
    Glyphs(usize, SmallVec<[(GlyphId, DVec2); 1]>),
    Icon(Arc<Image>),
    Nothing,
}

impl Cluster {
    /// The x that lies this share of the way through it, in its direction of reading.
    pub(super) fn x_at(&self, share: f64) -> f64 {
        self.x + self.advance * if self.level.is_rtl() { 1.0 - share } else { share }
    }
}

/// Shapes paragraphs in one chain of fonts.
pub(super) struct Shaper<'a> {
    fonts: &'a Fonts<'a>,
    /// Each with the size of its letters, in line heights.
    pub chain: Vec<(Arc<Font>, f64)>,
}

/// What must be equal for characters to be shaped together.
#[derive(Clone, Copy, PartialEq)]
struct RunStyle {
    font: usize,
    script: Script,
    level: Level,
}

impl<'a> Shaper<'a> {
    pub fn new(fonts: &'a Fonts<'a>) -> Self {
        let chain = fonts.chain();
        // The first font sets the size for all, so that they match.
        let em = chain[0].em / chain[0].line_height;
        let with_em = |(index, font): (usize, Arc<Font>)| {
            let may_shrink = index > 0 && em > LARGEST_FALLBACK_EM && font.pixel_size().is_none();
            (font, if may_shrink { LARGEST_FALLBACK_EM } else { em })
        };
        Self { fonts, chain: chain.into_iter().enumerate().map(with_em).collect() }
    }

    /// A paragraph's clusters in the order of reading, and its direction.
    pub fn shape(&self, characters: &[Character]) -> (Vec<Cluster>, Level) {
        let text: String = characters.iter().map(|character| character.letter).collect();
        let offsets: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        let bidi = ParagraphBidiInfo::new(&text, None);
        let breaks: Vec<usize> = linebreaks(&text).map(|(at, _)| at).collect();
        let styles = self.run_styles(characters, |index| bidi.levels[offsets[index]]);

        let mut clusters = Vec::with_capacity(characters.len());
        let mut start = 0;
        while start < characters.len() {
            let style = styles[start];
            let is_letter = |index: usize| characters[index].kind == Kind::Letter;
            let ends_run = |index: &usize| !is_letter(start) || !is_letter(*index) || styles[*index] != style;
            let end = (start + 1..characters.len()).find(ends_run).unwrap_or(characters.len());
            let pieces = match characters[start].kind {
                Kind::Letter => self.shape_run(&text, &offsets, start..end, style),
                Kind::CapEdge => vec![(start, Ink::Nothing, CAP_PADDING)],
                Kind::Icon(path) => {
                    let image = self.fonts.icon(path);
                    let [.., width, height] = image.whole().map(f64::from);
                    vec![(start, Ink::Icon(image), width / height)]
                }
            };
            let mut pieces = pieces.into_iter().peekable();
            while let Some((index, ink, advance)) = pieces.next() {
                let first = &characters[index];
                let last = &characters[pieces.peek().map_or(end, |(next, ..)| *next) - 1];
                clusters.push(Cluster {
                    ink,
                    look: first.look,
                    bytes: first.bytes.start..last.bytes.end,
                    letter: 0,
                    x: 0.0,
                    advance,
                    level: style.level,
                    is_space: first.letter.is_whitespace() && !first.continues_prompt,
                    may_begin_line: breaks.binary_search(&offsets[index]).is_ok() && !first.continues_prompt,
                    continues_prompt: first.continues_prompt,
                });
            }
            start = end;
        }
        (clusters, bidi.paragraph_level)
    }

    fn run_styles(&self, characters: &[Character], level_of: impl Fn(usize) -> Level) -> Vec<RunStyle> {
        let is_mark = |character: &Character| {
            matches!(break_property(character.letter.into()), BreakClass::CombiningMark | BreakClass::ZeroWidthJoiner)
        };
        // Spaces, digits and punctuation belong to the script before them, or at the start to the one after.
        let mut script = characters.iter().find_map(|character| script_of(character.letter)).unwrap_or(script::LATIN);
        let (mut styles, mut font) = (Vec::with_capacity(characters.len()), 0);
        for with_marks in characters.chunk_by(|_, next| is_mark(next)) {
            script = script_of(with_marks[0].letter).unwrap_or(script);
            font = self.font_for(with_marks).unwrap_or(font);
            for _ in with_marks {
                styles.push(RunStyle { font, script, level: level_of(styles.len()) });
            }
        }
        styles
    }

    /// The first font that has a letter with its marks, or else the letter. Any will do for a space.
    fn font_for(&self, with_marks: &[Character]) -> Option<usize> {
        let needed: SmallVec<[char; 4]> = needed_letters(with_marks.iter().map(|it| it.letter)).collect();
        let first_with =
            |letters: &[char]| self.chain.iter().position(|(font, _)| letters.iter().all(|it| font.has(*it)));
        let letter = needed.get(..1)?;
        Some(first_with(&needed).or_else(|| first_with(letter)).unwrap_or(0))
    }

    /// Each cluster of a run, in the order of reading: the index of its first character, its glyphs and its advance.
    fn shape_run(&self, text: &str, offsets: &[usize], run: Range<usize>, style: RunStyle) -> Vec<(usize, Ink, f64)> {
        let (start, end) = (offsets[run.start], offsets[run.end]);
        let mut buffer = UnicodeBuffer::new();
        for (letter, index) in text[start..end].chars().zip(run) {
            buffer.add(letter, index as u32);
        }
        buffer.set_pre_context(&text[..start]);
        buffer.set_post_context(&text[end..]);
        buffer.set_script(style.script);
        buffer.set_direction(if style.level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight });

        let (font, em) = &self.chain[style.font];
        let (shaped, scale) = (font.shape(buffer), em / font.em);
        let glyphs: Vec<_> = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).collect();
        let clusters = glyphs.chunk_by(|(a, _), (b, _)| a.cluster == b.cluster).map(|glyphs| {
            let (mut placed, mut pen) = (SmallVec::new(), 0.0);
            for (info, place) in glyphs {
                let offset = DVec2::new(pen + f64::from(place.x_offset), -f64::from(place.y_offset));
                placed.push((GlyphId::new(info.glyph_id), offset * scale));
                pen += f64::from(place.x_advance);
            }
            (glyphs[0].0.cluster as usize, Ink::Glyphs(style.font, placed), pen * scale)
        });
        let mut clusters: Vec<_> = clusters.collect();
        if style.level.is_rtl() {
            clusters.reverse();
        }
        clusters
    }
}

/// The script of a letter, unless it is common to many.
fn script_of(letter: char) -> Option<Script> {
    if letter.is_ascii() {
        return letter.is_ascii_alphabetic().then_some(script::LATIN);
    }
    // harfrust has Unicode's table, and this is the way to ask it.
    let mut buffer = UnicodeBuffer::new();
    buffer.add(letter, 0);
    buffer.guess_segment_properties();
    Some(buffer.script()).filter(|script| *script != script::UNKNOWN)
}
