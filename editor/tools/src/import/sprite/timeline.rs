//! Works out from an exported sheet's frames which of them are shown together, and which belong to each tag.
//!
//! The JSON does not say which export options were used. Its tags count the frames of the sprite and not those of the
//! sheet, so where the two differ, only the frames' names tell.

use std::collections::{BTreeMap, BTreeSet};

use ledge_engine::content::Tag;

use super::model::{Frame, FrameTag, Meta};
use crate::import::report::Warnings;

pub struct Timeline<'a> {
    /// The frames of the animation, each as its layers from back to front.
    pub steps: Vec<Vec<&'a Frame>>,
    pub tags: Vec<Tag>,
}

/// The parts of a frame's name, which by default is `title (layer) #tag number.aseprite`.
#[derive(Clone, Copy)]
struct FrameName<'a> {
    title: &'a str,
    layer: Option<&'a str>,
    tag: Option<&'a str>,
    number: Option<i32>,
}

impl<'a> FrameName<'a> {
    fn parse(name: &'a str) -> Self {
        let is_extension = |end: &str| end.starts_with(char::is_alphabetic) && end.chars().all(char::is_alphanumeric);
        let stem = name.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(name, |(stem, _)| stem);
        let before_number = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let number = stem[before_number.len()..].parse().ok();
        let rest = before_number.trim_end_matches([' ', '_', '-', ':', '/']);
        let (rest, tag) = rest.split_once(" #").map_or((rest, None), |(rest, tag)| (rest, Some(tag)));
        let in_brackets = rest.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
        let (title, layer) = in_brackets.map_or((rest, None), |(title, layer)| (title, Some(layer)));
        Self { title, layer, tag, number }
    }
}

/// A run of steps that have one title and one tag in their names.
struct FrameRange<'a> {
    name: FrameName<'a>,
    steps: [usize; 2],
}

impl<'a> Timeline<'a> {
    pub fn of(frames: &'a [Frame], meta: &Meta, notes: &mut Warnings) -> Self {
        let (names, steps): (Vec<FrameName>, _) = join_layers(frames, meta, notes).into_iter().unzip();
        let mut runs: Vec<FrameRange> = Vec::new();
        for (index, name) in names.iter().enumerate() {
            match runs.last_mut() {
                Some(run) if (run.name.title, run.name.tag) == (name.title, name.tag) => run.steps[1] = index,
                _ => runs.push(FrameRange { name: *name, steps: [index; 2] }),
            }
        }
        let tags = if runs.iter().all(|run| run.name.tag.is_some()) {
            tags_from_runs(&runs, meta)
        } else if holds_several_sprites(&runs, meta) {
            let cause = "the sheet holds several sprites, so each became a clip; export one alone to get its tags";
            for run in &runs {
                notes.add(cause, run.name.title);
            }
            tags_from_runs(&runs, meta)
        } else {
            tags_from_numbers(&names, meta, notes)
        };
        Self { steps, tags }
    }
}

/// Gathers the frames that "Split Layers" made of one, in the order in which they are shown.
fn join_layers<'a>(frames: &'a [Frame], meta: &Meta, notes: &mut Warnings) -> Vec<(FrameName<'a>, Vec<&'a Frame>)> {
    let named = frames.iter().map(|frame| (FrameName::parse(&frame.name), frame));
    let layers: BTreeSet<&str> = named.clone().filter_map(|(name, _)| name.layer).collect();
    if layers.len() < 2 {
        return named.map(|(name, frame)| (name, vec![frame])).collect();
    }
    for layer in &layers {
        notes.add("layers that were exported apart, and are laid over each other again", layer);
    }
    for layer in meta.layers.iter().filter(|layer| layers.contains(layer.name.as_str())) {
        if let Some(mode) = layer.blend_mode.as_ref().filter(|mode| *mode != "normal") {
            let cause = "blend modes not carried over; export without Split Layers to keep them";
            notes.add(cause, format_args!("{} ({mode})", layer.name));
        }
    }
    let mut run_order = BTreeMap::new();
    let mut steps = BTreeMap::new();
    for (name, frame) in named {
        let next = run_order.len();
        let run = *run_order.entry((name.title, name.tag)).or_insert(next);
        steps.entry((run, name.number)).or_insert((name, Vec::new())).1.push(frame);
    }
    steps.into_values().collect()
}

/// Whether several files were packed into the sheet. Each then numbers its frames and its tags from the start.
fn holds_several_sprites(runs: &[FrameRange], meta: &Meta) -> bool {
    let longest = runs.iter().map(|run| run.steps[1] - run.steps[0]).max().unwrap_or(0);
    runs.iter().filter(|run| matches!(run.name.number, Some(0 | 1))).count() > 1
        && meta.frame_tags.iter().all(|tag| tag.to <= longest as i32)
}

/// A tag for each run, as "Split Tags" or the export of one tag names them, or else for each sprite.
fn tags_from_runs(runs: &[FrameRange], meta: &Meta) -> Vec<Tag> {
    let tag = |run: &FrameRange| {
        let name = run.name.tag.unwrap_or(run.name.title);
        match meta.frame_tags.iter().find(|tag| tag.name == name) {
            Some(tag) => tag.over(run.steps),
            None => Tag { name: name.into(), frames: run.steps, reverse: false, ping_pong: false, repeat: 0 },
        }
    };
    runs.iter().map(tag).collect()
}

/// The sheet's own tags, each over those of its frames that were exported.
fn tags_from_numbers(names: &[FrameName], meta: &Meta, notes: &mut Warnings) -> Vec<Tag> {
    let places: Vec<i32> = (0..names.len() as i32).collect();
    let in_names: Option<Vec<i32>> = names.iter().map(|name| name.number).collect();
    let in_names = in_names.filter(|numbers| numbers.is_sorted_by(|a, b| a < b)).unwrap_or_else(|| places.clone());
    // "Ignore Empty" counts the tags anew, so that they fit the sheet. A range of frames leaves them as they were.
    let tags_fit = meta.frame_tags.iter().all(|tag| tag.to < names.len() as i32);
    let numbers = if tags_fit { &places } else { &in_names };
    let (first, last) = (in_names[0], in_names[in_names.len() - 1]);
    let has_gaps = (last - first) as usize >= names.len();
    if has_gaps || (names.len() > 1 && first > 1) || (first == 1 && !tags_fit) {
        let cause =
            "the export left frames out, as Ignore Empty or a range does, so clips have only those that are there";
        notes.add(cause, format_args!("{} of the frames 0 to {last}", names.len()));
    }
    let tag = |tag: &FrameTag| {
        let start = numbers.partition_point(|number| *number < tag.from);
        let end = numbers.partition_point(|number| *number <= tag.to);
        if start >= end {
            notes.add("tags whose frames are not in the sheet, and which have no clip", &tag.name);
            return None;
        }
        if ((end - start) as i64) <= i64::from(tag.to) - i64::from(tag.from) {
            notes.add("tags of whose frames only some are in the sheet", &tag.name);
        }
        Some(tag.over([start, end - 1]))
    };
    meta.frame_tags.iter().filter_map(tag).collect()
}
