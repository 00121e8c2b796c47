//! The scripts that the editor has open, and their diagnostics.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use ledge_engine::{
    Document, Registry, content::asset_kind, log::Level, project::PROJECT_FILE, schema::Link, script::source_text,
};
use lsp_server::{Message, Notification};
use lsp_types::{
    DiagnosticSeverity, LogMessageParams, MessageType, PublishDiagnosticsParams, ShowMessageParams, Uri,
    notification::{
        DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, DidSaveTextDocument, LogMessage,
        Notification as Notice, PublishDiagnostics, ShowMessage,
    },
};

use super::{convert, project::Project};
use crate::language::Script;

pub(super) struct OpenScript {
    uri: Uri,
    /// Its project's.
    pub folder: PathBuf,
    pub script: Script,
    version: i32,
    /// What the editor has been told about this version.
    published: Option<Vec<lsp_types::Diagnostic>>,
}

pub(super) struct Server {
    registry: Registry,
    /// By their folders.
    projects: BTreeMap<PathBuf, Project>,
    /// By their URIs.
    open: BTreeMap<String, OpenScript>,
    /// The URI of the script that was typed in last. Questions about it need no new document.
    last_typed: String,
    owes_diagnostics: bool,
}

fn notice<N: Notice>(parameters: N::Params) -> Message {
    Notification::new(N::METHOD.into(), parameters).into()
}

fn parameters<N: Notice>(notification: Notification) -> serde_json::Result<N::Params> {
    serde_json::from_value(notification.params)
}

/// Whatever line ends the editor sends, lines and columns stay the same.
fn read_script(path: &str, text: &str) -> Script {
    Script::new(path, &source_text(path, text.as_bytes()).expect("the bytes of a string are UTF-8"))
}

/// The folder of the project that a file is in, and its path there.
fn locate(file: &Path) -> Option<(&Path, String)> {
    let folder = file.ancestors().find(|folder| folder.join(PROJECT_FILE).is_file())?;
    let parts: Vec<_> = file.strip_prefix(folder).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    Some((folder, parts.join("/")))
}

impl Server {
    pub fn new(registry: Registry) -> Self {
        let (projects, open) = (BTreeMap::new(), BTreeMap::new());
        Self { registry, projects, open, last_typed: String::new(), owes_diagnostics: false }
    }

    /// Follows what the editor says it did, and gives the replies.
    pub fn take_notice(&mut self, notification: Notification) -> Vec<Message> {
        let method = notification.method.clone();
        let reply = match method.as_str() {
            DidOpenTextDocument::METHOD => {
                parameters::<DidOpenTextDocument>(notification).map(|it| self.open_script(it.text_document))
            }
            DidChangeTextDocument::METHOD => parameters::<DidChangeTextDocument>(notification).map(|it| {
                if let Some(change) = it.content_changes.last() {
                    self.change_script(&it.text_document.uri, it.text_document.version, &change.text);
                }
                None
            }),
            DidCloseTextDocument::METHOD => {
                parameters::<DidCloseTextDocument>(notification).map(|it| self.close_script(it.text_document.uri))
            }
            DidSaveTextDocument::METHOD => {
                self.projects.values().for_each(Project::note_change_on_disk);
                Ok(None)
            }
            _ => Ok(None),
        };
        let complain = |error| LogMessageParams { typ: MessageType::ERROR, message: format!("{method}: {error}") };
        reply.unwrap_or_else(|error| Some(notice::<LogMessage>(complain(error)))).into_iter().collect()
    }

    fn open_script(&mut self, item: lsp_types::TextDocumentItem) -> Option<Message> {
        let file = convert::path_of(&item.uri)?;
        let Some((folder, path)) = locate(&file) else {
            let message = format!("{} is not checked, as no folder above it has a {PROJECT_FILE}.", file.display());
            return Some(notice::<ShowMessage>(ShowMessageParams { typ: MessageType::WARNING, message }));
        };
        if asset_kind(&path) == Some(Link::Script) {
            let project = self.projects.entry(folder.into()).or_insert_with(|| Project::open(folder, &self.registry));
            project.note_change_on_disk();
            self.last_typed.clear();
            let (uri, version, script) = (item.uri, item.version, read_script(&path, &item.text));
            self.open
                .insert(uri.to_string(), OpenScript { uri, folder: folder.into(), script, version, published: None });
        }
        None
    }

    fn change_script(&mut self, uri: &Uri, version: i32, text: &str) {
        if self.last_typed != uri.as_str() {
            self.update_projects();
            self.last_typed = uri.to_string();
        }
        let Some(open) = self.open.get_mut(uri.as_str()) else { return };
        open.script = read_script(open.script.path(), text);
        open.version = version;
        open.published = None;
        self.projects.entry(open.folder.clone()).and_modify(|project| project.has_new_text = true);
    }

    fn close_script(&mut self, uri: Uri) -> Option<Message> {
        let closed = self.open.remove(uri.as_str())?;
        self.last_typed.clear();
        self.projects.entry(closed.folder).and_modify(|project| project.has_new_text = true);
        self.projects.retain(|folder, _| self.open.values().any(|open| open.folder == *folder));
        Some(notice::<PublishDiagnostics>(PublishDiagnosticsParams::new(uri, Vec::new(), None)))
    }

    fn update_projects(&mut self) {
        for (folder, project) in &mut self.projects {
            let scripts = self.open.values().filter(|open| open.folder == *folder).map(|open| &open.script);
            self.owes_diagnostics |= project.update(scripts, &self.registry);
        }
    }

    /// An open script and its project, unless that does not load.
    pub fn script(&mut self, uri: &Uri) -> Option<(&OpenScript, &Document)> {
        if self.last_typed != uri.as_str() {
            self.update_projects();
        }
        let open = self.open.get(uri.as_str())?;
        Some((open, self.projects.get(&open.folder)?.document.as_ref().ok()?))
    }

    /// The diagnostics of each open script whose text or whose diagnostics have changed.
    pub fn new_diagnostics(&mut self) -> Vec<Message> {
        self.update_projects();
        let mut notices = Vec::new();
        if !std::mem::take(&mut self.owes_diagnostics) {
            return notices;
        }
        for open in self.open.values_mut() {
            let script = &open.script;
            let found = match &self.projects[&open.folder].document {
                Ok(document) => script.diagnostics(document),
                Err(problem) => {
                    vec![script.diagnostic(Level::Error, 1, format!("the project does not load: {problem}"))]
                }
            };
            let convert = |it: crate::language::Diagnostic| lsp_types::Diagnostic {
                range: convert::range(script, it.span),
                severity: Some(match it.level {
                    Level::Error => DiagnosticSeverity::ERROR,
                    Level::Warning => DiagnosticSeverity::WARNING,
                    Level::Info => DiagnosticSeverity::INFORMATION,
                }),
                source: Some("ledge".into()),
                message: it.message,
                ..Default::default()
            };
            let found: Vec<_> = found.into_iter().map(convert).collect();
            if open.published.replace(found.clone()).as_ref() != Some(&found) {
                let parameters = PublishDiagnosticsParams::new(open.uri.clone(), found, Some(open.version));
                notices.push(notice::<PublishDiagnostics>(parameters));
            }
        }
        notices
    }
}
