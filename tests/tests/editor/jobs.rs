//! Work in the background.

use std::{path::Path, sync::mpsc};

use ledge_tests::TestEditor;
use ledge_tools::{
    export::{ExportError, Target, export_with_progress},
    jobs::{JobOptions, Jobs, Progress},
    time::suite,
};

use crate::room;

/// Work that is half done, and ends when it is cancelled.
fn until_cancelled(progress: &Progress) -> &'static str {
    let (sender, cancelled) = mpsc::channel();
    progress.set(1, 2);
    progress.on_cancel(move || _ = sender.send(()));
    cancelled.recv().map_or("lost", |()| "cancelled")
}

fn cancelled() -> Progress {
    let progress = Progress::default();
    progress.cancel();
    progress
}

#[test]
fn a_long_job_is_cancelled_from_the_status_bar() {
    let mut editor = TestEditor::open(&room());
    let mut job = editor.session().jobs.start("Counting sheep", until_cancelled);
    editor.wait_for("Counting sheep…").click("Cancel: Counting sheep");
    assert_eq!(job.wait(), Some("cancelled"));
    assert!(!editor.shows("Counting sheep"));
}

#[test]
fn a_running_job_is_listed_with_its_progress() {
    let jobs = Jobs::default();
    let _job = jobs.start("Counting", until_cancelled);
    let fraction = ledge_tests::eventually("progress", || jobs.running()[0].progress.fraction());
    assert_eq!((jobs.running()[0].name.as_str(), fraction), ("Counting", 0.5));
}

#[test]
fn a_finished_job_leaves_the_list() {
    let jobs = Jobs::default();
    assert_eq!(jobs.start("Adding", |_| 1 + 1).wait(), Some(2));
    assert!(jobs.running().is_empty());
}

#[test]
fn a_hidden_job_is_not_listed() {
    let jobs = Jobs::default();
    let _job = jobs.start(JobOptions::new("Waiting").hidden(), until_cancelled);
    assert!(jobs.running().is_empty());
}

#[test]
fn dropping_a_job_cancels_it() {
    let job = Jobs::default().start("Waiting", until_cancelled);
    let progress = job.progress().clone();
    drop(job);
    assert!(progress.is_cancelled());
}

#[cfg(target_os = "linux")]
#[test]
fn only_a_job_that_asks_for_it_has_a_low_priority() {
    let niceness = |_: &Progress| {
        let stat = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
        stat.rsplit_once(") ").unwrap().1.split(' ').nth(16).unwrap().parse::<i32>().unwrap()
    };
    let (jobs, own) = (Jobs::default(), niceness(&Progress::default()));
    assert!(jobs.start(JobOptions::new("Low").low_priority(), niceness).wait() >= Some(own.max(5)));
    assert_eq!(jobs.start("Usual", niceness).wait(), Some(own));
}

#[test]
fn a_cancelled_export_says_so() {
    let result = export_with_progress(&room().document(), Target::Desktop, Path::new("game"), None, &cancelled());
    assert!(matches!(result, Err(ExportError::Cancelled)));
}

#[test]
fn a_cancelled_run_of_the_tests_gives_no_results() {
    let document = room().file("replays/walk.json", r#"{ "format": 1, "inputs": [] }"#).document();
    assert!(suite::run_with_progress(&document, &cancelled()).is_none());
}
