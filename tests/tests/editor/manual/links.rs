//! The manual's links and pictures.

use std::{collections::BTreeSet, path::PathBuf};

use ledge_editor::help;
use ledge_tests::repository;
use pulldown_cmark::{Event, Tag};
use walkdir::WalkDir;

use super::{Page, assert_none, pages};

/// Where a page's links lead, and its pictures' paths, as they are written.
fn targets(page: &Page) -> Vec<String> {
    let targets = page.parse().filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url.to_string()),
        _ => None,
    });
    targets.filter(|target| !target.contains("://")).collect()
}

/// The file that a target in a page names, if there is one.
fn file(page: &Page, target: &str) -> Option<PathBuf> {
    let own = repository().join(&page.path);
    let path = target.split('#').next().unwrap();
    if path.is_empty() { own } else { own.with_file_name(path) }.canonicalize().ok()
}

#[test]
fn every_link_and_picture_leads_to_a_file_and_a_heading_that_exist() {
    let mut faults = Vec::new();
    for page in pages() {
        for target in targets(&page) {
            let is_whole = file(&page, &target).is_some_and(|file| match target.split_once('#') {
                Some((_, heading)) => help::contains(&format!("{}#{heading}", file.file_name().unwrap().display())),
                None => true,
            });
            if !is_whole {
                faults.push(format!("{}: {target}", page.path));
            }
        }
    }
    assert_none(faults);
}

#[test]
fn every_picture_is_shown_on_some_page() {
    let mut shown = BTreeSet::new();
    for page in pages() {
        shown.extend(targets(&page).iter().filter_map(|target| file(&page, target)));
    }
    let files = WalkDir::new(repository().join("docs/images")).into_iter().flatten();
    let pictures = files.filter(|file| file.file_type().is_file()).map(|file| file.path().canonicalize().unwrap());
    assert_none(pictures.filter(|picture| !shown.contains(picture)).map(|picture| picture.display().to_string()));
}

#[test]
fn the_menu_beside_the_pages_lists_them_all() {
    let (_, page) = help::files().find(|(name, _)| *name == "editor.html").unwrap();
    let (menu, _) = str::from_utf8(page).unwrap().split_once("<main>").unwrap();
    let names = pages().into_iter().filter_map(|page| Some(page.path.strip_prefix("docs/")?.replace(".md", ".html")));
    assert_none(names.filter(|name| !menu.contains(&format!("href=\"{name}\""))));
}

#[test]
fn the_manual_in_the_editor_has_all_that_its_pages_point_to() {
    let names: BTreeSet<_> = help::files().map(|(name, _)| name).collect();
    let mut faults = Vec::new();
    for (name, page) in help::files().filter(|(name, _)| name.ends_with(".html")) {
        let page = str::from_utf8(page).unwrap();
        for rest in page.split("<a href=\"").skip(1).chain(page.split("<img src=\"").skip(1)) {
            let target = rest.split(['"', '#']).next().unwrap();
            if !target.is_empty() && !target.contains("://") && !names.contains(target) {
                faults.push(format!("{name}: {target}"));
            }
        }
    }
    assert_none(faults);
}
