//! What an export has made, with buttons that run it and show it.

use std::process::Command;

use anyhow::{Context as _, Result};
use egui::{ScrollArea, Ui};
use ledge_tools::export::{Exported, Preview};
use lucide_icons::Icon;

use crate::widgets;

pub struct ExportResult {
    made: Exported,
    preview: Option<Preview>,
}

impl ExportResult {
    pub fn new(made: Exported) -> Self {
        Self { made, preview: None }
    }

    /// Fails if a button that was pressed could not do its work.
    pub fn show(&mut self, ui: &mut Ui) -> Result<()> {
        ui.separator();
        ui.label(self.made.to_string());
        let skipped = self.made.skipped.iter().map(ToString::to_string);
        let notes = skipped.chain(self.made.warnings.iter().map(ToString::to_string));
        ScrollArea::vertical().id_salt("warnings").max_height(120.0).show(ui, |ui| {
            for note in notes {
                ui.colored_label(ui.visuals().warn_fg_color, note);
            }
        });
        let pressed = ui.horizontal(|ui| {
            if self.made.program.is_some() && widgets::action(ui, Icon::Play, "Run").clicked() {
                self.run()?;
            }
            if self.made.site.is_some() && widgets::action(ui, Icon::Play, "Preview").clicked() {
                self.open_preview()?;
            }
            if widgets::action(ui, Icon::FolderOpen, "Show the folder").clicked() {
                self.show_folder()?;
            }
            Ok(())
        });
        if let Some(preview) = &self.preview {
            ui.weak("Until this is closed, the game is served to this computer at");
            ui.label(&preview.url);
        }
        pressed.inner
    }

    fn run(&self) -> Result<()> {
        let Some(program) = &self.made.program else { return Ok(()) };
        let mut game = Command::new(program).spawn().context("the game does not run on this system")?;
        std::thread::spawn(move || game.wait());
        Ok(())
    }

    fn open_preview(&mut self) -> Result<()> {
        let Some(site) = &self.made.site else { return Ok(()) };
        let preview = self.preview.take().map_or_else(|| Preview::start(site.clone()), Ok)?;
        open::that_detached(&self.preview.insert(preview).url)
            .context("no browser could be started; copy the address into one")
    }

    fn show_folder(&self) -> Result<()> {
        let made = self.made.archives.first().map_or(&self.made.path, |(archive, _)| archive);
        open::that_detached(made.parent().unwrap_or(made)).context("no program could be started to show the folder")
    }
}
