//! Shares a web game's images and sounds out among the parts of its pack, in the order that players come to need them.
//!
//! What a scene needs is worked out from the paths that it names. Where that misses an image, the runtime waits for it
//! when it is first to be drawn.

use std::collections::{BTreeMap, BTreeSet};

use ledge_engine::{
    Content, Document,
    content::{Sound, asset_kind},
    files::{FileKind, PROJECT_FILE, scene_path},
    math::{Rect, point},
    pack::Placement,
    project::{Files, json, normalized},
    schema::Link,
};
use rayon::prelude::*;

use super::content::References;

/// A smaller download takes hardly longer than asking for it.
const SMALLEST_PART_BYTES: usize = 128 << 10;

/// Parts are made large enough that there are at most twice this many. itch.io allows a game 1,000 files.
const MOST_FULL_PARTS: usize = 300;

/// By path, the files that each file names.
type Named<'a> = BTreeMap<&'a str, Vec<&'a str>>;

/// Where each image and sound goes, and what each scene needs. All else is in the first part.
pub fn place_files(files: &Files, game: &Document) -> BTreeMap<String, Placement> {
    let content = game.content();
    let is_media = |path: &str| matches!(asset_kind(path), Some(Link::Image | Link::Sound));
    let sizes: BTreeMap<_, _> = files.iter().filter(|it| is_media(it.0)).map(|it| (it.0, it.1.len())).collect();
    let is_music = |path: &&str| content.assets.sound(path).is_some_and(|sound| Sound::is_long(sound));
    let music: BTreeSet<&str> = sizes.keys().copied().filter(is_music).collect();
    let named = named_files(files, game);
    let full_size = SMALLEST_PART_BYTES.max(sizes.values().sum::<usize>() / MOST_FULL_PARTS);
    let mut parts = Parts { sizes: &sizes, full_size, numbers: BTreeMap::new(), count: 1, open: [None; 2] };
    let mut needs = Vec::new();
    for (order, name) in scenes_in_order(content).into_iter().enumerate() {
        let path = scene_path(name);
        let media = reached_from(&[PROJECT_FILE, &path], &named).into_iter().filter(|path| is_media(path));
        let (tracks, needed): (Vec<_>, Vec<_>) = media.partition(|path| music.contains(path));
        if order == 0 {
            parts.numbers.extend(needed.iter().map(|path| (*path, 0)));
        }
        parts.add(&needed, false);
        tracks.iter().for_each(|track| parts.add(&[track], true));
        needs.push((path, needed));
    }
    sizes.keys().for_each(|path| parts.add(&[path], music.contains(path)));
    // An image is drawn with its normal map.
    needs.extend(sizes.keys().map(|path| (path.to_string(), named.get(path).cloned().unwrap_or_default())));
    let place = |(path, needed): (String, Vec<&str>)| {
        let needed_parts: BTreeSet<_> = needed.iter().filter_map(|path| parts.numbers.get(path).copied()).collect();
        let part = parts.numbers.get(path.as_str()).copied().unwrap_or(0);
        (path, Placement { part, needed_parts: needed_parts.into_iter().collect() })
    };
    needs.into_iter().map(place).collect()
}

/// The parts so far.
struct Parts<'a> {
    sizes: &'a BTreeMap<&'a str, usize>,
    full_size: usize,
    /// That of each file's part.
    numbers: BTreeMap<&'a str, usize>,
    count: usize,
    /// The number and size of a part that is not full, for other files and for music. No scene is to wait for music.
    open: [Option<(usize, usize)>; 2],
}

impl<'a> Parts<'a> {
    /// Puts those of some files that have no part yet into one.
    fn add(&mut self, paths: &[&'a str], is_music: bool) {
        let new: Vec<_> = paths.iter().copied().filter(|path| !self.numbers.contains_key(path)).collect();
        if new.is_empty() {
            return;
        }
        let added: usize = new.iter().map(|path| self.sizes[path]).sum();
        let open = &mut self.open[usize::from(is_music)];
        // What is in a small part already should not have to wait for much more.
        let (number, size) = open.filter(|_| added < self.full_size).unwrap_or((self.count, 0));
        self.count = self.count.max(number + 1);
        *open = Some((number, size + added)).filter(|(_, size)| *size < self.full_size);
        self.numbers.extend(new.into_iter().map(|path| (path, number)));
    }
}

/// Scenes are not among the files that are named, since a scene does not need what the next one does.
fn named_files<'a>(files: &'a Files, game: &Document) -> Named<'a> {
    let content = game.content();
    let is_scene = |path: &str| matches!(FileKind::of(path), Some((FileKind::Scene, _)));
    let all: Vec<_> = files.iter().collect();
    let others = all.iter().map(|(path, _)| *path).filter(|path| !is_scene(path));
    let others: BTreeMap<_, _> = others.map(|path| (normalized(path), path)).collect();
    let naming = all.par_iter().filter(|(path, _)| !matches!(asset_kind(path), Some(Link::Image | Link::Sound)));
    let named = naming.map(|(path, bytes)| {
        let mut references = References::default();
        if *path == PROJECT_FILE {
            let mut settings = json::parse_file(path, bytes).unwrap_or_default();
            // These say something of an image, and do not show it.
            settings.retain(|name, _| !["images", "window"].contains(&name.as_str()));
            references.add_json(settings.into());
        } else {
            references.add_file(game, path, bytes);
        }
        (*path, references.among(&others).into_iter().collect())
    });
    let mut named: Named = named.collect();
    let spelt = |path: &str| others.get(&normalized(path)).copied();
    for settings in content.project.images.iter().filter(|settings| !settings.normal_map.is_empty()) {
        named.extend(spelt(&settings.image).zip(spelt(&settings.normal_map).map(|normal_map| vec![normal_map])));
    }
    named
}

/// What some files name, directly or through others.
fn reached_from<'a>(starts: &[&str], named: &Named<'a>) -> BTreeSet<&'a str> {
    let mut reached = BTreeSet::new();
    let mut open: Vec<_> = starts.iter().filter_map(|start| named.get(*start)).collect();
    while let Some(paths) = open.pop() {
        open.extend(paths.iter().filter(|path| reached.insert(**path)).filter_map(|path| named.get(*path)));
    }
    reached
}

/// The start scene, then those that exits, buttons, scripts and room edges lead to, the nearest first, and then the rest.
fn scenes_in_order(content: &Content) -> Vec<&str> {
    let area = |name: &str| {
        let scene = content.scene(name).ok()?;
        Some(scene.bounds()?.moved(point(scene.settings.world_position?.into())))
    };
    let mut unreached: Vec<_> = content.scene_names().map(|name| (name, area(name))).collect();
    let mut order = vec![content.project.start_scene.as_str()];
    unreached.retain(|(name, _)| *name != order[0]);
    let mut visited = 0;
    while let Some(name) = order.get(visited).copied() {
        let objects = content.scene(name).into_iter().flat_map(|scene| scene.objects.values());
        let components = objects.flat_map(|object| &object.components);
        let led_to: BTreeSet<_> = components.flat_map(|component| component.leads_to(&content.assets)).collect();
        let around = area(name).map(|area| Rect { min: area.min - 1, max: area.max + 1 });
        let next = unreached.extract_if(.., |(other, area)| {
            led_to.contains(*other) || around.zip(*area).is_some_and(|(around, area)| around.overlaps(area))
        });
        order.extend(next.map(|(name, _)| name));
        visited += 1;
    }
    order.extend(unreached.into_iter().map(|(name, _)| name));
    order
}
