//! A project of 300 scenes, 3,000 images and 2,000 prefabs, beside a tenth of it; and large images that nothing uses.

use std::{fs, time::Duration};

use glam::DVec2;
use ledge_engine::{
    Document, Registry,
    project::{Address, PathSet},
};
use ledge_tests::{Level, TestEditor, large, png};
use ledge_tools::{editing::moving, session::Session};

use crate::{
    editor::change,
    table::{lone_row, mebibytes, median, row, shown, time_each, timed},
};

const EDITS: usize = 11;

/// The time of a change and its frame, and then that of the check which follows in the background.
fn change_and_check(editor: &mut TestEditor, edit: impl Fn(&mut Session, usize)) -> [f64; 2] {
    let frame = median(EDITS, |index| change(editor, |session| edit(session, index)));
    let check = median(EDITS, |index| {
        edit(editor.session(), EDITS + index);
        timed(|| editor.session().document().check_without_decoding()).1
    });
    [frame, check]
}

fn measures(scenes: usize) -> Vec<(&'static str, f64)> {
    let home = tempfile::tempdir().expect("a temporary folder can be made");
    let folder = home.path();
    large::write(&large::project(scenes), folder);
    let open = || Document::open(folder, Registry::standard()).expect("the project opens");
    let check = time_each(1, || assert_eq!(open().check(), []));
    // The editor's watcher would reload the script too, so this is measured without it.
    let (mut session, paths) = (Session::new(open()), PathSet::from_iter([large::PLAYER_SCRIPT]));
    session.messages.log.print = false;
    let reload = median(EDITS, |index| {
        fs::write(folder.join(large::PLAYER_SCRIPT), large::script(100 + index)).expect("it can be written");
        timed(|| session.reload_paths(paths.clone())).1
    });

    let (mut editor, opening) = timed(|| TestEditor::on_folder(folder));
    let editor = &mut editor;
    editor.session().messages.log.print = false;
    editor.wait_until("the checks", |editor| editor.frames(2).session().jobs.running().is_empty());
    let idle = median(EDITS, |_| change(editor, |_| ()));
    editor.session().select("o1");
    let [nudge, check_of_nudge] = change_and_check(editor, |session, _| moving::nudge(session, DVec2::X));
    let [prefab, _] = change_and_check(editor, |session, index| {
        let address = Address::component("prefabs/p1.json", "root", "SpriteRenderer");
        assert!(session.set(&address, "z_index", Some((index + 1).into())));
    });
    let [save, check_of_script] = change_and_check(editor, |session, index| {
        session.type_script(large::PLAYER_SCRIPT, &large::script(index + 1));
        assert!(session.save().is_none());
    });
    vec![
        ("Opening the editor, up to its third frame,", opening),
        ("`ledge check`", check),
        ("An idle frame", idle),
        ("A nudge and its frame", nudge),
        ("The check after a nudge, in the background,", check_of_nudge),
        ("Changing a prefab, and its frame,", prefab),
        ("Saving a script, and its frame,", save),
        ("The check after saving a script, in the background,", check_of_script),
        ("Reloading a script that another program saved", reload),
    ]
}

pub fn large_project() {
    for ((_, tenth), (what, secs)) in measures(30).into_iter().zip(measures(300)) {
        row(&format!("{what} with 300 scenes, 3,000 images and 2,000 prefabs"), secs, "a tenth of that", tenth);
    }
}

pub fn unused_images() {
    let mut level = Level::empty();
    for number in 0..20 {
        level =
            level.file(&format!("assets/sky{number}.png"), png(4096, 4096, |_, y| [number, (y / 16) as u8, 0, 255]));
    }
    let mut editor = TestEditor::open(&level);
    let mut longest: f64 = 0.0;
    let is_done = |session: &mut Session| session.content().assets.images().all(|image| image.is_examined());
    // The thumbnails are decoded beside the check, and are given time to end after it.
    let mut frames_left = 300;
    while frames_left > 0 {
        longest = longest.max(change(&mut editor, |_| ()));
        frames_left -= i32::from(is_done(editor.session()));
        std::thread::sleep(Duration::from_millis(16));
    }
    lone_row("The longest frame while 20 unused images of 4096 px get thumbnails", &shown(longest));
    if let Some(peak) = mebibytes(std::process::id(), "VmHWM") {
        lone_row("The most memory held meanwhile, without a GPU", &format!("{peak:.0} MiB"));
    }
}
