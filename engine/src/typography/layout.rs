//! The measures of a label.

use std::{ops::Range, sync::Arc};

use glam::DVec2;

use super::{
    Cluster, Label,
    block::{Block, Row},
    markup,
};

/// Makes a paragraph left-to-right, or right-to-left, whatever its first letter is.
const DIRECTION_MARKS: [&str; 2] = ["\u{200e}", "\u{200f}"];

/// A [`Label`] broken into lines. Places are in its pixels and measured from its position, so its anchor counts.
#[derive(Clone, Debug)]
pub struct TextLayout {
    pub(crate) block: Arc<Block>,
    line_height: f64,
    wrap_width: Option<f64>,
    anchor_share: DVec2,
    is_markup: bool,
}

/// One line of a [`TextLayout`].
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Its part of the label's text, with the spaces and the line end that follow it. It never cuts a tag.
    pub bytes: Range<usize>,
    /// Which of the label's letters it holds.
    pub letters: Range<usize>,
    /// Its top-left.
    pub corner: DVec2,
    /// Its width, without the spaces at its end.
    pub width: f64,
    /// Whether its paragraph runs from right to left.
    pub is_right_to_left: bool,
}

impl TextLayout {
    pub(super) fn new(block: Arc<Block>, label: &Label) -> Self {
        Self {
            block,
            line_height: label.size,
            wrap_width: label.width,
            anchor_share: label.anchor.share(),
            is_markup: label.markup,
        }
    }

    /// The width of the widest line, and the height of all.
    pub fn size(&self) -> DVec2 {
        DVec2::new(self.block.width, self.line_count() as f64) * self.line_height
    }

    /// How many lines it has. An empty text has one, and a line end that ends the text begins no other.
    pub fn line_count(&self) -> usize {
        self.block.rows.len()
    }

    /// How many letters a typewriter reveals. A letter with its accents, a ligature, an icon and a prompt are one each.
    pub fn letter_count(&self) -> usize {
        self.block.rows.last().map_or(0, |row| row.letters.end)
    }

    /// Whether its first paragraph runs from right to left, as Arabic and Hebrew do.
    pub fn is_right_to_left(&self) -> bool {
        self.block.rows[0].is_right_to_left
    }

    /// Its lines, from the top.
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        (0..self.line_count()).map(|index| self.line(index))
    }

    fn line(&self, index: usize) -> Line {
        let Row { bytes, letters, width, is_right_to_left, .. } = self.block.rows[index].clone();
        let width = width * self.line_height;
        let left = if is_right_to_left && self.anchor_share.x == 0.0 {
            self.wrap_width.unwrap_or(self.size().x) - width
        } else {
            -self.anchor_share.x * width
        };
        let top = index as f64 * self.line_height - self.anchor_share.y * self.size().y;
        Line { bytes, letters, corner: DVec2::new(left, top), width, is_right_to_left }
    }

    /// The label's `text` cut into pages of so many lines. Each page is a whole text: it begins with the tags that
    /// are open there, and keeps its paragraph's direction.
    pub fn pages(&self, text: &str, lines_per_page: usize) -> Vec<String> {
        let page = |rows: &[Row]| {
            let (first, last) = (&rows[0], &rows[rows.len() - 1]);
            let own = text.get(first.bytes.start..last.bytes.end).unwrap_or_default();
            let before = text.get(..first.bytes.start).filter(|_| self.is_markup).unwrap_or_default();
            let mark =
                if first.begins_against_direction { DIRECTION_MARKS[usize::from(first.is_right_to_left)] } else { "" };
            format!("{}{mark}{own}", markup::open_tags(before).concat())
        };
        self.block.rows.chunks(lines_per_page.max(1)).map(page).collect()
    }

    /// Where the top of a caret is that stands before this byte of the label's text.
    pub fn caret(&self, byte: usize) -> DVec2 {
        let index = self.block.rows.partition_point(|row| row.bytes.end <= byte).min(self.line_count() - 1);
        let clusters = self.block.clusters_of(index);
        let x = clusters.iter().find(|cluster| byte < cluster.bytes.end).or(clusters.last()).map_or(0.0, |cluster| {
            // Inside a ligature, each of its letters has a share of the width.
            let passed = byte.clamp(cluster.bytes.start, cluster.bytes.end) - cluster.bytes.start;
            cluster.x_at(passed as f64 / cluster.bytes.len().max(1) as f64)
        });
        self.line(index).corner + DVec2::X * x * self.line_height
    }

    /// The byte of the label's text whose [caret](Self::caret) is nearest to a point.
    pub fn byte_at(&self, point: DVec2) -> usize {
        let lines_above = (point.y - self.line(0).corner.y) / self.line_height;
        let index = (lines_above as usize).min(self.line_count() - 1);
        let line = self.line(index);
        let x = (point.x - line.corner.x) / self.line_height;
        let edges =
            |cluster: &Cluster| [(cluster.bytes.start, cluster.x_at(0.0)), (cluster.bytes.end, cluster.x_at(1.0))];
        let edges = self.block.clusters_of(index).iter().flat_map(edges);
        edges
            .min_by(|(_, a), (_, b)| (a - x).abs().total_cmp(&(b - x).abs()))
            .map_or(line.bytes.start, |(byte, _)| byte)
    }
}
