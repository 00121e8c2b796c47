//! Keeps the list of a project's problems up to date, in the background.

use std::sync::Arc;

use egui::Context;
use ledge_engine::{Content, content::Assets, project::Problem};
use ledge_tools::session::Session;

use crate::job::{Job, JobOptions};

#[derive(Default)]
pub(super) struct Checker {
    /// What the last check found.
    pub problems: Option<Vec<Problem>>,
    /// The version that has been, or is being, checked.
    version: Option<Arc<Content>>,
    checking: Job<Vec<Problem>>,
    /// The assets whose images have been, or are being, looked at for damage.
    examined: Option<Arc<Assets>>,
    examining: Job<()>,
}

impl Checker {
    pub fn update(&mut self, ctx: &Context, session: &Session) {
        if let Some(found) = self.checking.poll() {
            self.problems = Some(found);
        }
        if self.examining.poll().is_some() {
            self.version = None;
        }
        let is_stale = self.version.as_ref().is_none_or(|version| !Arc::ptr_eq(version, session.content()));
        // A drag makes a version in every frame. Its end brings a frame, and so does the end of a job.
        if !is_stale || self.checking.is_running() || ctx.input(|input| input.pointer.any_down()) {
            return;
        }
        self.examine_new_images(session);
        let document = session.document().clone();
        self.checking = session.jobs.start("Checking the project", move |_| document.check_without_decoding());
        self.version = Some(session.content().clone());
    }

    /// Only decoding finds the damage in an image, which takes long for many or large ones. Each is decoded once.
    fn examine_new_images(&mut self, session: &Session) {
        let assets = &session.content().assets;
        if self.examining.is_running() || self.examined.as_ref().is_some_and(|known| known.has_images_of(assets)) {
            return;
        }
        self.examined = Some(assets.clone());
        let images: Vec<_> = assets.images().filter(|image| !image.is_examined()).cloned().collect();
        if images.is_empty() {
            return;
        }
        self.examining = session.jobs.start(JobOptions::new("Checking the images").low_priority(), move |progress| {
            progress.set(0, images.len());
            for image in images.iter().take_while(|_| !progress.is_cancelled()) {
                image.examine();
                progress.advance();
            }
        });
    }
}
