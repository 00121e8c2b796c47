//! What must hold after any edits at all.

use std::{fs, process::Command};

use glam::{DVec2, IVec2};
use ledge_engine::{
    Document, Registry, World,
    components::{BoxCollider2D, Preset},
    project::FileKind,
    tiles::Cell,
};
use ledge_tests::{TestEditor, solid};
use ledge_tools::{
    editing::{
        components, moving,
        objects::{self, ObjectPreset},
        prefabs, tiles,
    },
    session::Session,
};
use proptest::prelude::*;
use serde_json::Map;

use crate::room;

fn random_edit(session: &mut Session, rng: &mut fastrand::Rng) {
    let rows = session.outline().rows.clone();
    let any = |rng: &mut fastrand::Rng| rng.choice(rows.iter()).map_or("none".into(), |row| row.id.clone());
    let (id, at) = (any(rng), DVec2::new(rng.i32(-200..200).into(), rng.i32(-200..200).into()));
    session.selection = [id.clone(), any(rng)].into_iter().take(rng.usize(1..=2)).collect();
    let prefab = rng.choice(session.document().paths(FileKind::Prefab).map(String::from).collect::<Vec<_>>());
    match rng.u8(..15) {
        0 | 1 => objects::add_object_preset(session, ObjectPreset::ALL[rng.usize(..ObjectPreset::ALL.len())], at),
        2 => objects::delete_selection(session),
        3 => objects::duplicate_selection(session),
        4 => moving::nudge(session, at),
        5 => moving::reparent_selection(session, Some(&any(rng)).filter(|_| rng.bool()).map(|id| &**id)),
        6 => components::add_component(
            session,
            ["BoxCollider2D", "SpriteRenderer", "Health"][rng.usize(..3)],
            &Map::new(),
        ),
        7 => components::remove_component(session, ["BoxCollider2D", "SpriteRenderer", "+Health"][rng.usize(..3)]),
        8 => _ = session.set(&session.address(&id), "active", Some(rng.bool().into())),
        9 => components::apply_preset(session, &id, Preset::ALL[rng.usize(..4)]),
        10 => _ = prefabs::make_prefab(session, &format!("p{}", rng.u8(..4))),
        11 => prefab.into_iter().for_each(|prefab| prefabs::add_instance(session, &prefab, at)),
        12 => prefabs::apply_overrides(session, &id),
        13 => _ = session.set(&session.component_address(&id, "BoxCollider2D"), "is_trigger", Some(rng.bool().into())),
        _ => tiles::main_layer(session).into_iter().for_each(|layer| {
            tiles::paint(session, "Paint", &layer, vec![(at.as_ivec2() / 4, Cell::terrain(rng.u8(..3)))])
        }),
    }
    session.end_gesture();
}

fn bytes(session: &Session) -> Vec<(String, Vec<u8>)> {
    let (document, kinds) = (session.document(), [FileKind::Project, FileKind::Scene, FileKind::Prefab]);
    kinds
        .into_iter()
        .flat_map(|kind| document.paths(kind))
        .map(|path| (path.into(), document.bytes_to_save(path).unwrap().to_vec()))
        .collect()
}

/// What a designer can see of a world. Cameras are left out, since a running one eases to its target.
fn sight(world: &World) -> Vec<String> {
    let describe = |object| {
        let mut boxes: Vec<_> = world
            .all_on(object)
            .map(|collider| format!("{:?}", (BoxCollider2D::rect(world, collider), world.settings(collider))))
            .collect();
        boxes.sort();
        let parent = world.parent(object).map(|parent| world.id(parent));
        format!(
            "{:?}",
            (world.id(object), world.name(object), parent, world.is_active(object), world.transform(object), boxes)
        )
    };
    let objects = world.objects().filter(|object| !world.lineage(*object).any(|above| world.has(above, "Camera")));
    objects
        .map(describe)
        .chain(world.solid_layers().map(|layer| layer.grid.to_rows().join("\n")))
        .collect::<std::collections::BTreeSet<_>>()
        .into_iter()
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn random_edits_all_undone_restore_the_same_bytes(seed: u64) {
        let (mut session, mut rng) = (Session::new(room().document()), fastrand::Rng::with_seed(seed));
        fastrand::seed(seed);
        session.messages.log.print = false;
        let before = bytes(&session);
        (0..30).for_each(|_| random_edit(&mut session, &mut rng));
        let (after, steps) = (bytes(&session), session.undo_history().done().len());
        let reloaded = Document::load(after.iter().cloned().collect(), Registry::standard()).unwrap();
        prop_assert!(!reloaded.problems().iter().any(|problem| problem.is_error()), "{:?}", reloaded.problems());
        let preview = |document: &Document| World::preview(document.content().clone(), "main").map(|world| sight(&world));
        prop_assert_eq!(preview(session.document()), preview(&reloaded));
        (0..steps).for_each(|_| session.undo());
        prop_assert!(bytes(&session) == before && session.document().unsaved().is_empty());
        (0..steps).for_each(|_| session.redo());
        prop_assert!(bytes(&session) == after);
    }

    #[test]
    fn the_object_list_that_follows_edits_equals_one_sorted_afresh(seed: u64) {
        let (mut session, mut rng) = (Session::new(room().document()), fastrand::Rng::with_seed(seed));
        fastrand::seed(seed);
        session.messages.log.print = false;
        for _ in 0..40 {
            let id = rng.choice(session.outline().rows.iter()).map_or("none".into(), |row| row.id.clone());
            match rng.u8(..6) {
                0 => session.undo(),
                1 => _ = session.set(&session.address(&id), "name", Some(format!("Coin {}", rng.u8(..12)).into())),
                _ => random_edit(&mut session, &mut rng),
            }
            let mut fresh = ledge_tools::session::Outline::default();
            fresh.follow(session.world().scene());
            let kept = session.outline();
            prop_assert_eq!((&kept.rows, &kept.bare), (&fresh.rows, &fresh.bare));
            let kept = session.world().scene();
            let fresh: ledge_engine::content::SceneTemplate = kept.objects.values().cloned().collect();
            prop_assert_eq!(kept.tilemaps().collect::<Vec<_>>(), fresh.tilemaps().collect::<Vec<_>>());
        }
    }

    #[test]
    fn edits_applied_to_a_running_world_at_tick_0_equal_loading_the_edited_scene(seed: u64) {
        let (mut session, mut rng) = (Session::new(room().document()), fastrand::Rng::with_seed(seed));
        fastrand::seed(seed);
        session.messages.log.print = false;
        let mut running = World::start(session.content().clone(), "main").unwrap();
        for _ in 0..20 {
            random_edit(&mut session, &mut rng);
            running.adopt(session.content());
        }
        let reloaded = Document::load(bytes(&session).into_iter().collect(), Registry::standard()).unwrap();
        let (running, loaded) = (sight(&running), sight(&World::start(reloaded.content().clone(), "main").unwrap()));
        prop_assert_eq!(running.iter().zip(&loaded).find(|(a, b)| a != b), None);
        prop_assert_eq!(running.len(), loaded.len());
    }
}

#[test]
fn two_branches_that_edit_other_objects_and_far_rows_merge_in_git() {
    let rows = vec!["#........#"; 12];
    let level = ledge_tests::Level::drawn(&rows).with_all(["a", "b"].map(|id| solid(id, [0, 0, 4, 4])));
    let home = tempfile::tempdir().unwrap();
    for (name, change) in
        [("base", None), ("ours", Some(("a", IVec2::new(-3, 1)))), ("theirs", Some(("b", IVec2::new(40, 9))))]
    {
        let mut session = Session::new(level.document());
        if let Some(((id, cell), layer)) = change.zip(tiles::main_layer(&mut session)) {
            moving::place(&mut session, "Move", [(id.into(), DVec2::new(7.0, 7.0))]);
            tiles::paint(&mut session, "Paint", &layer, vec![(cell, Cell::terrain(2))]);
        }
        fs::write(home.path().join(name), session.document().bytes_to_save("scenes/main.json").unwrap()).unwrap();
    }
    let merge = Command::new("git")
        .args(["merge-file", "--stdout", "ours", "base", "theirs"])
        .current_dir(&home)
        .output()
        .unwrap();
    assert!(merge.status.success(), "{}", String::from_utf8_lossy(&merge.stdout));
    let mut editor = TestEditor::open(&level.file("scenes/merged.json", merge.stdout));
    editor.session().open_scene("merged");
    assert_eq!((editor.grid().count(), editor.value("a", "position")), (26, editor.value("b", "position")));
}
