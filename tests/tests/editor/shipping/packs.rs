//! What an exported game reads of its pack, and when.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use ledge_engine::{
    Content, Document, Input, Registry, World,
    components::BoxCollider2D,
    content::{BUILT_IN_FONT_PATH, Catalog},
    game::rooms::rooms,
    pack::{self, Pack, PackError, Storage},
    project::Files,
    trace,
    typography::Font,
};
use ledge_tests::{Level, large, level, object, repository, tone};
use serde_json::json;

use super::corridor;

fn prepared(document: &Document) -> Files {
    let mut files = document.files_to_save();
    files.insert(BUILT_IN_FONT_PATH, Font::BUILT_IN);
    document.prepare(files).unwrap()
}

fn load(storage: impl Storage) -> (Pack, Arc<Content>) {
    let pack = Pack::open(storage).unwrap();
    (pack.clone(), Content::from_pack(&pack, Registry::standard()).unwrap().into())
}

/// The state, with its hash, after running right for so many ticks.
fn state_after(content: &Arc<Content>, scene: &str, ticks: u32) -> String {
    let mut world = World::start(content.clone(), scene).unwrap();
    let held = content.actions.find("right").unwrap();
    (0..ticks).for_each(|_| world.step(Input { held, ..Input::default() }));
    trace::state_of(&world, &[]).to_string()
}

#[test]
fn every_scene_of_the_samples_plays_from_a_pack_as_from_its_project() {
    for name in ["tindertail", "wickwood", "first-steps"] {
        let document = Document::open(&repository().join("projects").join(name), Registry::standard()).unwrap();
        let (_, packed) = load(pack::write(&prepared(&document)));
        for scene in document.content().scene_names() {
            assert!(state_after(&packed, scene, 20) == state_after(document.content(), scene, 20), "{name}: {scene}");
        }
    }
}

#[test]
fn a_prefab_that_is_made_in_play_keeps_its_links_to_its_own_objects() {
    let eye = object("eye").set(json!({ "parent": "top" })).with("Camera", json!({ "target": "top" }));
    let source = "fn start(me) { create(\"prefabs/rig.json\", vec2(500, 40)); }";
    let document = corridor().prefab("rig", [object("top"), eye]).script("player", source).document();
    let (_, packed) = load(pack::write(&prepared(&document)));
    let state = state_after(&packed, "main", 5);
    assert!(state.contains("top#1/eye"), "{state}");
    assert_eq!(state, state_after(document.content(), "main", 5));
}

#[test]
fn a_player_crosses_rooms_that_overlap_as_in_the_project() {
    let west = level! { "P......" "######." }.settings(json!({ "world_position": [0, 0] }));
    let east = level! { "#......." "........" "..######" }.settings(json!({ "world_position": [64, -16] }));
    let document = west.scene("east", east).document();
    let (_, packed) = load(pack::write(&prepared(&document)));
    let [packed, project] = [&packed, document.content()]
        .map(|content| (0..12).map(|at| state_after(content, "main", at * 8)).collect::<Vec<_>>());
    assert!(project.last().unwrap().contains("\"east\""));
    assert_eq!(packed, project);
}

/// A pack in memory that counts the bytes which are read from it.
struct Counted(Vec<u8>, Arc<AtomicUsize>);

impl Storage for Counted {
    fn length(&self, part: usize) -> Option<u64> {
        self.0.length(part)
    }

    fn read(&self, part: usize, start: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.1.fetch_add(buffer.len(), Relaxed);
        self.0.read(part, start, buffer)
    }
}

#[test]
fn a_pack_is_found_between_a_program_and_its_signature_without_reading_the_program() {
    let files = corridor().files();
    // With one of these the mark lies across the border of two blocks that are searched.
    for signature in [0, 9_000, 32_745] {
        let (program, read) = ([vec![1; 3_000_000], pack::write(&files), vec![2; signature]].concat(), Arc::default());
        let pack = Pack::open(Counted(program, Arc::clone(&read))).unwrap();
        assert!(pack.read_all().unwrap().iter().eq(files.iter()));
        assert!(read.load(Relaxed) < 100_000, "{read:?}");
    }
}

#[test]
fn a_game_starts_and_lists_its_rooms_without_reading_far_scenes_prefabs_images_or_music() {
    let mut project = large::project(12);
    project.insert("assets/theme.wav", tone(&[(440.0, 0.1)]));
    let mut files = prepared(&Document::load(project, Registry::standard()).unwrap());
    let is_needed = |path: &str| {
        ["scenes/room0.json", "scenes/room1.json"].contains(&path) || path.starts_with('.') || path.ends_with(".rhai")
    };
    let others: Vec<_> = files.iter().map(|(path, _)| path.to_owned()).filter(|path| !is_needed(path)).collect();
    others.iter().for_each(|path| files.insert(path, "unread"));
    let mut packed = pack::write(&files);
    let spoilt: Vec<_> = (0..packed.len()).filter(|at| packed[*at..].starts_with(b"unread")).collect();
    assert_eq!(spoilt.len(), others.len());
    spoilt.into_iter().for_each(|at| packed[at] = 0);

    let (pack, content) = load(packed);
    let mut world = World::start(content.clone(), "room0").unwrap();
    world.step(Input::default());
    assert_eq!(rooms(&world).count(), 12);
    assert!(content.uses_component("Animator") && !content.uses_component("Layout"));
    assert_eq!(pack.failure(), None);
    assert!(content.scene("room5").is_err());
    assert_eq!(pack.failure(), Some(&PackError::Damaged));
}

#[test]
fn a_runtime_whose_component_differs_from_the_editors_says_so() {
    #[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
    #[serde(default)]
    struct Other {
        size: [f64; 2],
    }
    impl ledge_engine::Component for Other {
        type State = ();
        const NAME: &'static str = <BoxCollider2D as ledge_engine::Component>::NAME;
    }
    let registry = Registry::standard().with::<Other>();
    assert_eq!(registry.fields_of("BoxCollider2D").len(), 3);
    let load = |level: Level| {
        Content::from_pack(&Pack::open(pack::write(&prepared(&level.document()))).unwrap(), registry.clone())
    };
    assert!(load(corridor()).unwrap_err().to_string().contains("BoxCollider2D differs"));
    assert!(load(Level::empty()).is_ok());
}
