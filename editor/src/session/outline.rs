//! A scene's objects as a sorted tree. It is rebuilt only when its shape changes, so dragging costs it nothing.

use std::{collections::BTreeMap, sync::Arc};

use imbl::{OrdMap, ordmap::DiffItem};
use ledge_engine::{
    components::{BoxCollider2D, SpriteRenderer, Text, Tilemap},
    content::{ObjectTemplate, SceneTemplate},
};

use super::Id;

/// One line of the tree.
#[derive(Clone, Debug)]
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
    /// The tree.
    pub rows: Arc<[Row]>,
    /// The objects that have neither a picture nor a collider.
    pub bare: Arc<[Id]>,
    /// The objects that have a tile map.
    pub tilemaps: Arc<[Id]>,
}

/// Whether an object draws anything in the game.
pub fn has_picture(object: &ObjectTemplate) -> bool {
    object.components.iter().any(|c| {
        c.settings::<SpriteRenderer>().is_some() || c.settings::<Text>().is_some() || c.settings::<Tilemap>().is_some()
    })
}

/// Orders "Coin 2" before "Coin 10".
fn sort_key(object: &ObjectTemplate) -> (String, u64, Id) {
    let stem = object.name.trim_end_matches(|c: char| c.is_ascii_digit());
    (stem.trim_end().to_lowercase(), object.name[stem.len()..].parse().unwrap_or(0), object.id.clone())
}

impl Outline {
    pub(super) fn follow(&mut self, scene: &SceneTemplate) {
        let same_shape = |a: &ObjectTemplate, b: &ObjectTemplate| {
            (&a.name, &a.parent) == (&b.name, &b.parent)
                && a.components.iter().map(|c| &c.key).eq(b.components.iter().map(|c| &c.key))
        };
        let old = std::mem::replace(&mut self.objects, scene.objects.clone());
        if old.diff(&self.objects).all(|item| matches!(item, DiffItem::Update { old, new } if same_shape(old.1, new.1)))
        {
            return;
        }
        let mut children: BTreeMap<Option<&Id>, Vec<&ObjectTemplate>> = BTreeMap::new();
        for object in self.objects.values() {
            children
                .entry(object.parent.as_ref().filter(|parent| self.objects.contains_key(*parent)))
                .or_default()
                .push(object);
        }
        children
            .values_mut()
            .for_each(|siblings| siblings.sort_by_cached_key(|object| std::cmp::Reverse(sort_key(object))));
        let mut waiting: Vec<_> =
            children.remove(&None).unwrap_or_default().into_iter().map(|object| (object, 0)).collect();
        let (mut rows, mut open): (Vec<Row>, Vec<usize>) = Default::default();
        loop {
            let next = waiting.pop();
            for index in open.drain(next.map_or(0, |(_, depth)| depth)..) {
                rows[index].descendants = rows.len() - index - 1;
            }
            let Some((object, depth)) = next else { break };
            open.push(rows.len());
            rows.push(Row { id: object.id.clone(), name: object.name.clone(), depth, descendants: 0 });
            waiting.extend(children.remove(&Some(&object.id)).into_iter().flatten().map(|child| (child, depth + 1)));
        }
        let ids = |wanted: fn(&ObjectTemplate) -> bool| {
            self.objects.values().filter(|object| wanted(object)).map(|object| object.id.clone()).collect()
        };
        self.bare = ids(|object| {
            !has_picture(object) && object.components.iter().all(|c| c.settings::<BoxCollider2D>().is_none())
        });
        self.tilemaps = ids(|object| object.components.iter().any(|c| c.settings::<Tilemap>().is_some()));
        self.rows = rows.into();
    }
}
