//! How the work on a project grows with its size, counted in allocated bytes. It is a program of its own, since that
//! count is the whole process's.

use std::{
    alloc::System,
    sync::{Mutex, PoisonError},
};

use ledge_engine::{
    Document, Registry,
    project::{Address, Edit, PathSet},
};
use ledge_tests::large;
use serde_json::json;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The growth of work that follows the change. Trees get a level deeper, and the lists of scenes and scripts are copied.
const HARDLY: f64 = 2.2;

fn allocated<T>(work: impl FnOnce() -> T) -> f64 {
    let region = Region::new(HEAP);
    work();
    region.change().bytes_allocated as f64
}

/// How many times more a measure gives for a project of ten times the size.
fn growth(measure: impl Fn(usize) -> f64) -> f64 {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    // The first use of anything fills some tables.
    measure(3);
    measure(90) / measure(9)
}

fn checked(scenes: usize) -> Document {
    let document = Document::load(large::project(scenes), Registry::standard()).unwrap();
    assert_eq!(document.check(), []);
    document
}

/// The growth of what the editor does for an edit: it applies it, keeps a copy, and lists the unsaved files.
fn growth_of_edit(edit: Edit) -> f64 {
    growth(|scenes| {
        let mut document = checked(scenes);
        allocated(|| (document.apply([edit.clone()]).unwrap(), document.clone(), document.unsaved()))
    })
}

fn nudge() -> Edit {
    Edit::Set(Address::object("scenes/room1.json", "o1"), "position".into(), Some(json!([1, 2])))
}

#[test]
fn loading_and_checking_are_linear() {
    let growth = growth(|scenes| {
        let (files, registry) = (large::project(scenes), Registry::standard());
        allocated(|| Document::load(files, registry).unwrap().check())
    });
    assert!(growth < 11.0, "{growth}");
}

#[test]
fn a_nudge_follows_the_change() {
    let growth = growth_of_edit(nudge());
    assert!(growth < HARDLY, "{growth}");
}

#[test]
fn the_check_after_a_nudge_costs_a_thousandth_of_loading() {
    growth(|scenes| {
        let mut document = checked(scenes);
        document.apply([nudge()]).unwrap();
        let (check, load) = (allocated(|| document.check()), allocated(|| checked(scenes)));
        assert!(scenes < 90 || check < load / 1000.0, "{check} of {load}");
        1.0
    });
}

#[test]
fn editing_a_script_follows_the_change() {
    let growth = growth_of_edit(Edit::Asset(large::PLAYER_SCRIPT.into(), Some(large::script(5).as_bytes().into())));
    assert!(growth < HARDLY, "{growth}");
}

#[test]
fn editing_a_prefab_follows_its_instances() {
    let address = Address::component("prefabs/p1.json", "root", "SpriteRenderer");
    let growth = growth_of_edit(Edit::Set(address, "z_index".into(), Some(json!(3))));
    assert!(growth < HARDLY, "{growth}");
}

#[test]
fn reloading_one_script_does_not_read_the_project() {
    let growth = growth(|scenes| {
        let folder = tempfile::tempdir().unwrap();
        large::write(&large::project(scenes), folder.path());
        let mut document = Document::open(folder.path(), Registry::standard()).unwrap();
        std::fs::write(folder.path().join(large::PLAYER_SCRIPT), large::script(5)).unwrap();
        let paths = PathSet::from_iter([large::PLAYER_SCRIPT]);
        allocated(|| assert_eq!(document.refresh_paths(&paths).unwrap(), [large::PLAYER_SCRIPT]))
    });
    assert!(growth < HARDLY, "{growth}");
}
