//! Which files and folders the Assets panel shows.

use std::{collections::BTreeSet, sync::Arc};

use egui::Context;
use ledge_engine::{Content, Document, schema::Link};
use ledge_tools::{
    session::Session,
    text::natural_order,
    usage::{Usage, Verdict, kind_of},
};
use lucide_icons::Icon;

use crate::{job::Job, widgets};

/// Each kind of file, with its heading and icon.
pub(super) const KINDS: [(Link, &str, Icon); 9] = [
    (Link::Prefab, "Prefabs", Icon::Package),
    (Link::Image, "Images", Icon::Image),
    (Link::Sound, "Sounds", Icon::Volume2),
    (Link::Scene, "Scenes", Icon::Map),
    (Link::Tileset, "Tilesets", Icon::Grid3x3),
    (Link::Script, "Scripts", Icon::FileCode),
    (Link::Shader, "Shaders", Icon::Blend),
    (Link::Font, "Fonts", Icon::Type),
    (Link::Data, "Data", Icon::Table),
];

/// What is chosen in the tree.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Scope {
    #[default]
    All,
    Folder(String),
    Unused,
    /// The files that only a name which is worked out in play can reach.
    PerhapsUsed,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Filter {
    pub scope: Scope,
    pub only: Option<Link>,
    pub query: String,
}

/// A file, or without a kind a folder.
#[derive(Clone)]
pub(super) struct Entry {
    pub path: String,
    pub kind: Option<Link>,
}

pub(super) fn icon_of(kind: Option<Link>) -> Icon {
    KINDS.iter().find(|(known, ..)| Some(*known) == kind).map_or(Icon::Folder, |(.., icon)| *icon)
}

/// The path of the folder that a file or folder is in. That of the project's own is empty.
pub(super) fn parent_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

pub(super) fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Whether a path is that of a folder, or of something anywhere inside it.
pub(super) fn is_within(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The project's files and folders in order. It is made again only when a path comes or goes.
#[derive(Default)]
pub(super) struct Listing {
    listed: Option<Document>,
    files: Vec<Entry>,
    /// Each is followed by those inside it.
    pub folders: Vec<String>,
    /// The folders that have been made here. A project has a folder only while there is a file in it.
    empty_folders: BTreeSet<String>,
    shown: Option<(Filter, Arc<[Entry]>)>,
    /// What was last found out about uses, and for which version.
    usage: Option<(Arc<Content>, Arc<Usage>)>,
    looking: Job<(Arc<Content>, Usage)>,
}

impl Listing {
    pub fn follow(&mut self, document: &Document) {
        if self.listed.as_ref().is_some_and(|listed| listed.has_paths_of(document)) {
            return;
        }
        let entry = |path: &str| Some(Entry { path: path.into(), kind: Some(kind_of(path)?) });
        self.files = document.all_paths().into_iter().filter_map(entry).collect();
        let rank = |entry: &Entry| KINDS.iter().position(|(kind, ..)| Some(*kind) == entry.kind);
        self.files.sort_by(|a, b| rank(a).cmp(&rank(b)).then_with(|| natural_order(&a.path, &b.path)));
        let deepest = self.files.iter().map(|file| parent_of(&file.path));
        let deepest: BTreeSet<_> = deepest.chain(self.empty_folders.iter().map(String::as_str)).collect();
        let with_parents = |folder| std::iter::successors(Some(folder), |folder: &&str| Some(parent_of(folder)));
        let all = deepest.into_iter().flat_map(|folder| with_parents(folder).take_while(|it| !it.is_empty()));
        self.folders = all.collect::<BTreeSet<_>>().into_iter().map(String::from).collect();
        self.folders.sort_by(|a, b| natural_order(a, b));
        (self.listed, self.shown) = (Some(document.clone()), None);
    }

    pub fn add_empty_folder(&mut self, path: String) {
        self.empty_folders.insert(path);
        self.listed = None;
    }

    /// Drops the empty folders at or inside a path, or moves them to another.
    pub fn move_empty_folders(&mut self, old: &str, new: Option<&str>) {
        let moved: Vec<_> = self.empty_folders.extract_if(.., |folder| is_within(folder, old)).collect();
        self.empty_folders.extend(moved.iter().filter_map(|folder| Some(format!("{}{}", new?, &folder[old.len()..]))));
        self.listed = None;
    }

    pub fn is_folder(&self, path: &str) -> bool {
        self.folders.iter().any(|folder| folder == path)
    }

    /// The file at a path, or all the files inside the folder there.
    pub fn files_at<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a str> {
        let files = if self.is_folder(path) { &self.files[..] } else { &[] };
        let inside = files.iter().map(|file| file.path.as_str()).filter(move |file| is_within(file, path));
        inside.chain(files.is_empty().then_some(path))
    }

    /// What is known of the files' uses. If the project has changed since, this has that looked into.
    pub fn usage(&mut self, ctx: &Context, session: &Session) -> Option<Arc<Usage>> {
        if let Some((version, usage)) = self.looking.poll() {
            (self.usage, self.shown) = (Some((version, Arc::new(usage))), None);
        }
        if !self.is_usage_current(session) && !self.looking.is_running() && !ctx.input(|input| input.pointer.any_down())
        {
            let document = session.document().clone();
            let work = move |_: &_| (document.content().clone(), Usage::of(&document));
            self.looking = session.jobs.start("Looking for uses", work);
        }
        self.usage.as_ref().map(|(_, usage)| usage.clone())
    }

    pub fn is_usage_current(&self, session: &Session) -> bool {
        self.usage.as_ref().is_some_and(|(version, _)| Arc::ptr_eq(version, session.content()))
    }

    /// The cards to show. A folder has those directly in it, unless some are searched for.
    pub fn shown(&mut self, filter: &Filter) -> Arc<[Entry]> {
        if let Some((_, shown)) = self.shown.as_ref().filter(|(known, _)| known == filter) {
            return shown.clone();
        }
        let is_search = filter.only.is_some() || !filter.query.is_empty();
        let verdict = |path| self.usage.as_ref().map(|(_, usage)| usage.verdict(path));
        let files = self.files.iter().filter(|Entry { path, kind }| {
            let is_in_scope = || match &filter.scope {
                Scope::All => true,
                Scope::Folder(folder) if is_search => is_within(path, folder),
                Scope::Folder(folder) => parent_of(path) == folder,
                Scope::Unused => verdict(path.as_str()) == Some(Verdict::Unused),
                Scope::PerhapsUsed => verdict(path.as_str()) == Some(Verdict::PerhapsUsed),
            };
            filter.only.is_none_or(|only| Some(only) == *kind) && widgets::matches(path, &filter.query) && is_in_scope()
        });
        let is_child =
            |path: &&String| matches!(&filter.scope, Scope::Folder(it) if !is_search && parent_of(path) == it);
        let folders = self.folders.iter().filter(is_child).map(|path| Entry { path: path.clone(), kind: None });
        let shown: Arc<[Entry]> = folders.chain(files.cloned()).collect();
        self.shown = Some((filter.clone(), shown.clone()));
        shown
    }
}
