//! Breakpoints and log points.

use std::collections::BTreeMap;

/// A breakpoint or a log point.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// The path of the script or module.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// An expression that must be true for it to count, unless it is blank.
    pub condition: String,
    /// What it prints in place of stopping, as an expression.
    pub log: Option<String>,
}

/// All the points. A line has at most one.
#[derive(Default)]
pub struct Points {
    points: Vec<Point>,
    /// The text that the lines of each script's points were last counted in.
    texts: BTreeMap<String, String>,
}

impl Points {
    /// By script and line.
    pub fn iter(&self) -> impl Iterator<Item = &Point> {
        self.points.iter()
    }

    /// The point on a line.
    pub fn at(&self, file: &str, line: usize) -> Option<&Point> {
        self.iter().find(|point| point.file == file && point.line == line)
    }

    /// Adds a point, in place of any on its line.
    pub fn set(&mut self, point: Point) {
        self.remove(&point.file, point.line);
        self.points.push(point);
        self.points.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    }

    /// Tells whether there was one.
    pub fn remove(&mut self, file: &str, line: usize) -> bool {
        self.points.extract_if(.., |point| point.file == file && point.line == line).count() > 0
    }

    pub(crate) fn has_breakpoints(&self) -> bool {
        self.iter().any(|point| point.log.is_none())
    }

    /// Keeps each point with its line as lines above it come and go. `text_of` gives a script as it is now.
    pub(crate) fn follow(&mut self, text_of: impl Fn(&str) -> Option<String>) {
        let mut texts = BTreeMap::new();
        for points in self.points.chunk_by_mut(|a, b| a.file == b.file) {
            let file = points[0].file.clone();
            let Some(new) = text_of(&file) else { continue };
            if let Some(old) = self.texts.get(&file).filter(|old| **old != new) {
                points.iter_mut().for_each(|point| point.line = moved_line(old, &new, point.line));
            }
            texts.insert(file, new);
        }
        self.texts = texts;
        self.points.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        self.points.dedup_by(|a, b| a.file == b.file && a.line == b.line);
    }
}

/// Where a line is after a change to a text. Between two changes, it is the nearest line that reads the same.
fn moved_line(old: &str, new: &str, line: usize) -> usize {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let same_before = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let same_after =
        old[same_before..].iter().rev().zip(new[same_before..].iter().rev()).take_while(|(a, b)| a == b).count();
    match line {
        _ if line <= same_before => line,
        _ if line > old.len() - same_after => (line + new.len() - old.len()).max(1),
        _ => (same_before + 1..=new.len() - same_after)
            .filter(|at| new[at - 1] == old[line - 1])
            .min_by_key(|at| at.abs_diff(line))
            .unwrap_or(line.min(new.len() - same_after).max(same_before + 1)),
    }
}
