//! Brings files and folders from outside into the project.

use std::path::Path;

use ledge_engine::log::Level;
use ledge_tools::{
    editing::{
        files,
        folders::{self, FolderContents},
    },
    session::SessionError,
};

use super::{Destination, Workspace};
use crate::job::Job;

/// The folder that the Assets panel shows, or an empty path.
#[derive(Default)]
pub(crate) struct AssetFolder(pub String);

/// The folders that are being read, each with the project's folder that it is to go into.
#[derive(Default)]
struct Reading(Vec<(String, Job<Result<FolderContents, SessionError>>)>);

impl Workspace {
    /// The folder that is shown if it is one for art, and else `assets`.
    fn folder_to_add_to(&mut self) -> String {
        let AssetFolder(shown) = self.states.get();
        if shown.starts_with("assets/") { shown.clone() } else { "assets".into() }
    }

    /// Copies a file into the project at once, or begins to read a folder.
    pub(crate) fn add_from_disk(&mut self, path: &Path) -> Result<(), SessionError> {
        let parent = self.folder_to_add_to();
        if !path.is_dir() {
            let added = files::add_asset(&mut self.session, path, &parent)?;
            self.go_to(Destination::Asset(added));
            return Ok(());
        }
        let real = |folder: &Path| std::fs::canonicalize(folder).ok();
        if let Some((own, added)) = self.session.document().folder().and_then(real).zip(real(path))
            && (own.starts_with(&added) || added.starts_with(&own))
        {
            return Err(SessionError::FolderOverlaps(path.into()));
        }
        let (folder, name) = (path.to_owned(), format!("Adding {}", path.file_name().unwrap_or_default().display()));
        let job = self.session.jobs.start(name.as_str(), move |progress| FolderContents::read(&folder, progress));
        self.states.get::<Reading>().0.push((parent, job));
        Ok(())
    }

    /// Adds the folders that have been read.
    pub(crate) fn finish_adding(&mut self) {
        let Reading(reading) = self.states.get();
        let read: Vec<_> = reading.iter_mut().filter_map(|(parent, job)| Some((parent.clone(), job.poll()?))).collect();
        reading.retain(|(_, job)| job.is_running());
        for (parent, contents) in read {
            match contents.and_then(|contents| folders::add_folder(&mut self.session, contents, &parent)) {
                Ok(folder) => self.go_to(Destination::Asset(folder)),
                Err(SessionError::Cancelled) => self.session.messages.say(Level::Info, "Nothing was added."),
                Err(error) => self.session.messages.say(Level::Error, format!("Nothing was added: {error}")),
            }
        }
    }
}
