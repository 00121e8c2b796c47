//! The processor time of the editor's frame while it is used, in a small scene and in huge ones with the same view.
//! The whole interface runs and the draw list is built; nothing is sent to a GPU.

use egui::{Key, PointerButton};
use glam::{DVec2, IVec2};
use ledge_engine::{
    log::{self, Message},
    project::{Address, Edit, Files, PROJECT_FILE, write_atomically},
    tiles::Cell,
};
use ledge_tests::{Level, TestEditor, object, png, repository};
use ledge_tools::{
    editing::{
        objects::{self, ObjectPreset},
        tiles::{self, flood},
    },
    session::Session,
};
use serde_json::json;

use crate::table::{median, row, timed};

const FRAMES: usize = 200;
const EDITS: usize = 21;
const TILESET: &str = "tilesets/tiles.json";

fn level(objects: i32, [columns, rows]: [usize; 2]) -> Level {
    let sprite = |id: &str, x, y| object(id).at(x, y).with("SpriteRenderer", json!({ "size": [16, 16] }));
    // Only the first few lie in view.
    let props = (0..objects).map(|index| {
        sprite(&format!("prop{index}"), index % 300 * 24 + if index < 10 { 0 } else { 5000 }, -200 - index / 300 * 24)
    });
    let level = Level::drawn(&vec!["#".repeat(columns); rows]).with_all(props).with(sprite("held", 0, -64));
    level
        .change("map", |map| map.with("Tilemap", json!({ "tileset": TILESET })))
        .file(TILESET, r#"{ "format": 1 }"#)
        .file("assets/tiles.png", png(64, 64, |_, _| [255; 4]))
}

fn seated(mut editor: TestEditor) -> TestEditor {
    editor.harness.set_size([1920.0, 1080.0].into());
    editor.frames(3).session().messages.log.print = false;
    editor
}

/// The time of a change and of the frame that shows it.
pub fn change(editor: &mut TestEditor, change: impl FnOnce(&mut Session)) -> f64 {
    timed(|| {
        change(editor.session());
        editor.frames(1);
    })
    .1
}

fn dragging(editor: &mut TestEditor, button: PointerButton, place: impl Fn(usize) -> [f64; 2]) -> f64 {
    let points: Vec<_> = (0..=FRAMES).map(place).map(|[x, y]| editor.screen(x, y)).collect();
    editor.point(points[0]);
    editor.button(points[0], button, true);
    let time = median(FRAMES, |index| timed(|| editor.point(points[index + 1])).1);
    editor.button(points[FRAMES], button, false);
    editor.frames(2);
    time
}

/// Makes another edit for each number.
type Editing = fn(&mut Session, usize);

const EDITING: [(&str, Editing); 6] = [
    ("Adding an object", |session, _| objects::add_object_preset(session, ObjectPreset::Sprite, DVec2::ZERO)),
    ("Renaming an object", |session, index| {
        assert!(session.set(&session.address("held"), "name", Some(format!("{index} held").into())));
    }),
    ("Deleting an object", |session, index| {
        session.select(&format!("prop{index}"));
        objects::delete_selection(session);
    }),
    ("Changing the project", |session, index| {
        assert!(session.set(&Address::file(PROJECT_FILE), "name", Some(index.to_string().into())));
    }),
    ("Changing a tileset", |session, index| {
        let sheets = json!([{ "image": "assets/tiles.png", "tile_size": [8 + index, 16] }]);
        assert!(session.set(&Address::file(TILESET), "sheets", Some(sheets)));
    }),
    ("Adding a script", |session, index| {
        assert!(session.edit("Add", [Edit::Asset(format!("scripts/{index}.rhai"), Some(b"".as_slice().into()))]));
    }),
];

fn uses(level: &Level) -> Vec<(&'static str, f64)> {
    let editor = &mut seated(TestEditor::open(level));
    let drag = dragging(editor, PointerButton::Primary, |index| [4.0 + (index % 20) as f64 * 8.0, -60.0]);
    let scroll = dragging(editor, PointerButton::Middle, |index| [(index % 20) as f64 * 4.0, 0.0]);
    let paint = dragging(editor.press(Key::Escape).press(Key::E), PointerButton::Primary, |index| {
        [(index % 20) as f64 * 16.0, (index / 20) as f64 * 16.0 + 8.0]
    });
    let undo = median(FRAMES, |index| change(editor, if index % 2 == 0 { Session::undo } else { Session::redo }));
    let edits =
        EDITING.map(|(name, edit)| (name, median(EDITS, |index| change(editor, |session| edit(session, index)))));
    [&[("Painting", paint), ("Undoing", undo), ("Dragging", drag), ("Scrolling", scroll)][..], &edits].concat()
}

pub fn editing() {
    let small = uses(&level(100, [64, 32]));
    for (name, level, count) in [
        ("among 100,000 objects", level(100_000, [64, 32]), small.len()),
        ("on 4096×1024 tiles", level(100, [4096, 1024]), 4),
    ] {
        for ((what, secs), (_, usual)) in uses(&level).into_iter().zip(&small).take(count) {
            row(&format!("{what} {name}"), secs, "a small scene", *usual);
        }
    }
}

/// The frames in which the game starts and stops, and an ordinary one.
fn playing(editor: TestEditor) -> [f64; 3] {
    let editor = &mut seated(editor);
    let rounds = [(); 7].map(|()| {
        [change(editor, |session| session.start(None)), change(editor, Session::stop), change(editor, |_| ())]
    });
    [0, 1, 2].map(|part| median(rounds.len(), |round| rounds[round][part]))
}

pub fn play_and_stop() {
    let sample = Files::read(&repository().join("projects/first-steps")).expect("the sample loads");
    let [play, stop, idle] = playing(TestEditor::with(|folder| {
        sample.iter().for_each(|(path, bytes)| write_atomically(&folder.join(path), bytes).expect("it can be copied"));
    }));
    row("The frame of Play in first-steps", play, "an idle frame", idle);
    row("The frame of Stop in first-steps", stop, "an idle frame", idle);
    let [few, many] = [10_000, 100_000].map(|count| playing(TestEditor::open(&level(count, [64, 32]))));
    row("The frame of Play among 100,000 objects", many[0], "a tenth as many", few[0]);
    row("The frame of Stop among 100,000 objects", many[1], "a tenth as many", few[1]);
}

fn filling(columns: usize) -> f64 {
    let editor = &mut seated(TestEditor::open(&level(10, [columns, 1024])));
    median(5, |index| {
        let (grid, layer) = (editor.grid(), tiles::main_layer(editor.session()).expect("the level has tiles"));
        change(editor, |session| {
            let cells = flood(&grid, IVec2::ZERO, grid.bounds()).into_iter();
            tiles::paint(session, "Fill", &layer, cells.map(|at| (at, Cell::terrain(2 - index as u8 % 2))).collect());
        })
    })
}

fn logging(lines: usize) -> f64 {
    let editor = &mut seated(TestEditor::open(&level(10, [64, 32])));
    let say = |session: &mut Session, index| {
        session.messages.log.push(Message::new(log::Level::Info, "game", format!("line {index}")), 0.0)
    };
    editor.session().messages.log.capacity = lines;
    (0..lines).for_each(|index| say(editor.session(), index));
    editor.press(Key::F1).click("Search the log").enter("line 1");
    median(FRAMES, |index| change(editor, |session| say(session, index)))
}

fn changing_prefab(instances: i32) -> f64 {
    let editor = &mut seated(TestEditor::open(&crate::state::instances(instances)));
    let address = Address::component(crate::state::PREFAB, "lamp", "SpriteRenderer");
    median(5, |index| change(editor, |session| assert!(session.set(&address, "z_index", Some((index + 1).into())))))
}

pub fn bulk() {
    row("A flood fill of 4096×1024 tiles", filling(4096), "a tenth as many", filling(410));
    row("A frame that adds to a searched log of 100,000 lines", logging(100_000), "1,000 lines", logging(1000));
    row(
        "Changing a prefab that has 10,000 instances",
        changing_prefab(10_000),
        "a tenth as many",
        changing_prefab(1000),
    );
}
