//! A scene's objects as a sorted tree. An edit moves only the rows that it concerns, so dragging costs it nothing.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use imbl::{OrdMap, OrdSet, ordmap::DiffItem};
use ledge_engine::{
    Role,
    components::{Menu, SpriteRenderer, Text, Tilemap},
    content::{ObjectTemplate, SceneTemplate},
    game::interface,
};

use super::Id;

/// Each row that moves shifts those after it. Beyond this many, sorting afresh is quicker.
const MAX_MOVED: usize = 200;

/// One line of the tree.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The object.
    pub id: Id,
    /// Its name.
    pub name: Arc<str>,
    /// How many parents it has.
    pub depth: usize,
    /// How many of the rows after it are its descendants.
    pub descendants: usize,
}

/// A scene's objects by name, each parent before its children.
#[derive(Default)]
pub struct Outline {
    objects: OrdMap<Id, Arc<ObjectTemplate>>,
    /// Whether an object stands at the top because its parent is missing, and would move if that came back.
    has_orphans: bool,
    /// The tree. A copy that is held during an edit makes the next call copy every row.
    pub rows: Arc<Vec<Row>>,
    /// Changes whenever the rows do.
    pub revision: u64,
    /// The objects that have neither a picture nor a collider.
    pub bare: OrdSet<Id>,
}

/// Whether an object draws anything in the game.
pub fn has_picture(object: &ObjectTemplate) -> bool {
    object.components.iter().any(|c| {
        c.settings::<SpriteRenderer>().is_some()
            || c.settings::<Text>().is_some()
            || c.settings::<Tilemap>().is_some()
            || c.settings::<Menu>().is_some()
            || interface::is_widget(c)
    })
}

/// Orders "Coin 2" before "Coin 10".
fn sort_key<'a>(name: &str, id: &'a str) -> (String, u64, &'a str) {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    (stem.trim_end().to_lowercase(), name[stem.len()..].parse().unwrap_or(0), id)
}

/// Objects by the id of their parent.
type Children<'a> = BTreeMap<Option<&'a Id>, Vec<&'a ObjectTemplate>>;

/// The rows of some siblings at a depth, and of all below them.
fn branches<'a>(tops: Vec<&'a ObjectTemplate>, top_depth: usize, children: &mut Children<'a>) -> Vec<Row> {
    let last_first = |mut siblings: Vec<&'a ObjectTemplate>, depth: usize| {
        siblings.sort_by_cached_key(|&object| Reverse(sort_key(&object.name, &object.id)));
        siblings.into_iter().map(move |object| (object, depth))
    };
    let mut waiting: Vec<_> = last_first(tops, 0).collect();
    let mut rows: Vec<Row> = Vec::new();
    // The indices of the rows whose descendants are still being added.
    let mut open: Vec<usize> = Vec::new();
    loop {
        let next = waiting.pop();
        for index in open.drain(next.map_or(0, |(_, depth)| depth)..) {
            rows[index].descendants = rows.len() - index - 1;
        }
        let Some((object, depth)) = next else { return rows };
        open.push(rows.len());
        rows.push(Row { id: object.id.clone(), name: object.name.clone(), depth: top_depth + depth, descendants: 0 });
        waiting.extend(last_first(children.remove(&Some(&object.id)).unwrap_or_default(), depth + 1));
    }
}

/// The index and the depth that an object's row has, or would have.
fn place(rows: &[Row], object: &ObjectTemplate) -> (usize, usize) {
    let parent = object.parent.as_ref().and_then(|parent| rows.iter().position(|row| row.id == *parent));
    let (mut low, mut high, depth) =
        parent.map_or((0, rows.len(), 0), |at| (at + 1, at + 1 + rows[at].descendants, rows[at].depth + 1));
    let key = sort_key(&object.name, &object.id);
    while low < high {
        let sibling = (low..=low.midpoint(high)).rfind(|index| rows[*index].depth == depth).unwrap_or(low);
        let Row { id, name, descendants, .. } = &rows[sibling];
        if sort_key(name, id) < key { low = sibling + 1 + descendants } else { high = sibling }
    }
    (low, depth)
}

/// Changes the counts of the parents of a row that would follow `before` at a depth.
fn count_in_parents(before: &mut [Row], mut depth: usize, change: isize) {
    let mut earlier = before.iter_mut().rev();
    while depth > 0
        && let Some(parent) = earlier.find(|row| row.depth < depth)
    {
        (parent.descendants, depth) = (parent.descendants.strict_add_signed(change), parent.depth);
    }
}

impl Outline {
    /// Brings it up to date with a scene, which may be another one.
    pub fn follow(&mut self, scene: &SceneTemplate) {
        let old = std::mem::replace(&mut self.objects, scene.objects.clone());
        let mut moved = Vec::new();
        for difference in old.diff(&scene.objects) {
            let (id, old, new) = match difference {
                DiffItem::Add(id, new) => (id, None, Some(new)),
                DiffItem::Remove(id, old) => (id, Some(old), None),
                DiffItem::Update { old: (id, old), new: (_, new) } => (id, Some(old), Some(new)),
            };
            self.classify(id, new.map(Arc::as_ref));
            if old.map(|old| (&old.name, &old.parent)) != new.map(|new| (&new.name, &new.parent)) {
                moved.push(id.clone());
            }
        }
        if moved.is_empty() {
            return;
        }
        self.revision += 1;
        let rows = Arc::make_mut(&mut self.rows);
        if !self.has_orphans && moved.len() <= MAX_MOVED {
            for object in moved.clone().iter().filter_map(|id| old.get(id)) {
                let (at, depth) = place(rows, object);
                // It has gone already if one of its parents moved too.
                let Some(row) = rows.get(at).filter(|row| row.id == object.id) else { continue };
                let count = 1 + row.descendants;
                moved.extend(rows.drain(at..at + count).skip(1).map(|row| row.id));
                count_in_parents(&mut rows[..at], depth, -(count as isize));
            }
        }
        if self.has_orphans || moved.len() > MAX_MOVED {
            rows.clear();
            self.has_orphans = false;
            self.insert(&scene.objects, scene.objects.values().map(Arc::as_ref));
        } else {
            moved.sort();
            moved.dedup();
            self.insert(&scene.objects, moved.iter().filter_map(|id| scene.objects.get(id)).map(Arc::as_ref));
        }
    }

    fn classify(&mut self, id: &Id, object: Option<&ObjectTemplate>) {
        let is_bare = |object: &ObjectTemplate| !has_picture(object) && !object.has_role(Role::COLLIDER);
        _ = if object.is_some_and(is_bare) { self.bare.insert(id.clone()) } else { self.bare.remove(id) };
    }

    /// Gives rows to objects that have none, which come in the order of their ids.
    fn insert<'a>(&mut self, all: &OrdMap<Id, Arc<ObjectTemplate>>, new: impl Iterator<Item = &'a ObjectTemplate>) {
        let (new, mut children): (Vec<_>, _) = (new.collect(), Children::new());
        for object in &new {
            let parent = object.parent.as_ref();
            self.has_orphans |= parent.is_some_and(|parent| !all.contains_key(parent));
            let is_new = |parent: &&Id| new.binary_search_by_key(parent, |object| &object.id).is_ok();
            children.entry(parent.filter(is_new)).or_default().push(object);
        }
        let (rows, tops) = (Arc::make_mut(&mut self.rows), children.remove(&None).unwrap_or_default());
        if rows.is_empty() {
            return *rows = branches(tops, 0, &mut children);
        }
        for top in tops {
            let (at, depth) = place(rows, top);
            let branch = branches(vec![top], depth, &mut children);
            count_in_parents(&mut rows[..at], depth, branch.len() as isize);
            rows.splice(at..at, branch);
        }
    }
}
