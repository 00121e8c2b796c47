//! Breaks shaped paragraphs into lines, and puts each line in the order in which it is seen.

use std::{ops::Range, sync::Arc};

use unicode_bidi::{Level, ParagraphBidiInfo};

use super::{
    Cluster, Font, Fonts,
    cache::Request,
    characters::{self, Character, Look},
    markup,
    shaping::Shaper,
};

/// A text laid out for a line height of 1, so that it breaks in the same places at every size.
#[derive(Debug)]
pub(crate) struct Block {
    /// The fonts that glyphs name by index, each with the size of its letters.
    pub fonts: Vec<(Arc<Font>, f64)>,
    /// From the top of a line to its baseline.
    pub ascent: f64,
    /// In the order of reading.
    pub(super) clusters: Vec<Cluster>,
    /// At least one.
    pub(super) rows: Vec<Row>,
    /// That of the widest row.
    pub(super) width: f64,
}

/// A line of a block.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub bytes: Range<usize>,
    pub letters: Range<usize>,
    pub clusters: Range<usize>,
    pub width: f64,
    pub is_right_to_left: bool,
    /// Whether a paragraph that began with this line could be taken to run the other way.
    pub begins_against_direction: bool,
}

impl Block {
    pub(super) fn new(request: Request, fonts: &Fonts) -> Self {
        let shaper = Shaper::new(fonts);
        let characters = read(request, &shaper);
        let (first_font, _) = &shaper.chain[0];
        let mut block = Self {
            fonts: shaper.chain.clone(),
            ascent: first_font.ascent / first_font.line_height,
            clusters: Vec::new(),
            rows: Vec::new(),
            width: 0.0,
        };
        for paragraph in characters.split_inclusive(|character| character.letter == '\n') {
            let line_end = paragraph.last().filter(|character| character.letter == '\n');
            let (clusters, direction) = shaper.shape(&paragraph[..paragraph.len() - usize::from(line_end.is_some())]);
            block.add_paragraph(&clusters, direction, request.width);
            if let Some(line_end) = line_end {
                block.end_last_row_at(line_end.bytes.end);
            }
        }
        if block.rows.is_empty() {
            block.add_row(&[], Level::ltr());
        }
        block.end_last_row_at(request.text.len());
        block
    }

    /// The clusters of a line, in the order of reading.
    pub fn clusters_of(&self, line: usize) -> &[Cluster] {
        &self.clusters[self.rows[line].clusters.clone()]
    }

    fn end_last_row_at(&mut self, byte: usize) {
        if let Some(row) = self.rows.last_mut() {
            row.bytes.end = byte;
        }
    }

    fn add_paragraph(&mut self, mut clusters: &[Cluster], direction: Level, width: f64) {
        loop {
            let (row, rest) = clusters.split_at(clusters_that_fit(clusters, width));
            self.add_row(row, direction);
            if rest.is_empty() {
                return;
            }
            clusters = rest;
        }
    }

    fn add_row(&mut self, clusters: &[Cluster], direction: Level) {
        let (first_byte, first_letter) = self.rows.last().map_or((0, 0), |row| (row.bytes.end, row.letters.end));
        let first_cluster = self.clusters.len();
        self.clusters.extend_from_slice(clusters);
        let clusters = &mut self.clusters[first_cluster..];
        let mut letters = first_letter..first_letter;
        for cluster in clusters.iter_mut() {
            letters.end += usize::from(!cluster.continues_prompt);
            cluster.letter = letters.end.saturating_sub(1);
        }
        let width = place_in_visual_order(clusters, direction);
        let bytes = first_byte..clusters.last().map_or(first_byte, |cluster| cluster.bytes.end);
        let begins_against_direction = clusters.first().is_some_and(|cluster| cluster.level != direction);
        self.width = self.width.max(width);
        self.rows.push(Row {
            bytes,
            letters,
            clusters: first_cluster..self.clusters.len(),
            width,
            is_right_to_left: direction.is_rtl(),
            begins_against_direction,
        });
    }
}

fn read<'a>(request: Request<'a>, shaper: &Shaper) -> Vec<Character<'a>> {
    let plain = |text| characters::of_plain(text, 0, Look::default()).collect::<Vec<Character>>();
    if !request.is_markup {
        return plain(request.text);
    }
    let width = |name| shaper.shape(&plain(name)).0.iter().map(|cluster| cluster.advance).sum::<f64>();
    characters::of_markup(request.text, |names| match request.device {
        Some(device) => markup::name_for(names, device),
        None => names.split('|').max_by(|a, b| width(*a).total_cmp(&width(*b))).unwrap_or(names),
    })
}

/// How many clusters go on the next line. Spaces hang over its end, and a word that is wider than a line is cut.
fn clusters_that_fit(clusters: &[Cluster], width: f64) -> usize {
    let (mut pen, mut between_words, mut between_letters) = (0.0, None, None);
    for (index, cluster) in clusters.iter().enumerate() {
        if index > 0 && !cluster.continues_prompt {
            between_letters = Some(index);
            between_words = if cluster.may_begin_line { Some(index) } else { between_words };
        }
        pen += cluster.advance;
        if let Some(end) = between_words.or(between_letters).filter(|_| pen > width && !cluster.is_space) {
            return end;
        }
    }
    clusters.len()
}

/// Gives each cluster of a line its x, and gives the line's width.
fn place_in_visual_order(clusters: &mut [Cluster], direction: Level) -> f64 {
    let inked = clusters.iter().rposition(|cluster| !cluster.is_space).map_or(0, |last| last + 1);
    let (inked, spaces) = clusters.split_at_mut(inked);
    let levels: Vec<Level> = inked.iter().map(|cluster| cluster.level).collect();
    let mut width = 0.0;
    for index in ParagraphBidiInfo::reorder_visual(&levels) {
        inked[index].x = width;
        width += inked[index].advance;
    }
    let mut hung = 0.0;
    for space in spaces {
        space.level = direction;
        space.x = if direction.is_rtl() { -hung - space.advance } else { width + hung };
        hung += space.advance;
    }
    width
}
