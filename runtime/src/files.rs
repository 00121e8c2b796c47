//! Where a game's files come from while it runs.

use std::sync::Arc;

use ledge_engine::{
    Content, Document, Registry, World,
    draw::DrawList,
    files::scene_path,
    game::effects,
    pack::{Pack, PackError},
    problem::Problem,
};

/// A game that is ready to start.
pub struct LoadedGame {
    pub content: Arc<Content>,
    pub files: GameFiles,
    /// What compiling it has found.
    pub problems: Vec<Problem>,
}

impl LoadedGame {
    /// An exported game, of which only the index and what every scene shares are read now.
    pub fn from_pack(pack: Pack, registry: Registry) -> Result<Self, PackError> {
        let content = Arc::new(Content::from_pack(&pack, registry)?);
        let files = GameFiles { is_arriving: pack.parts().len() > 1, pack: Some(pack) };
        Ok(Self { content, files, problems: Vec::new() })
    }
}

impl From<Document> for LoadedGame {
    fn from(document: Document) -> Self {
        Self { content: document.content().clone(), files: GameFiles::default(), problems: document.problems().into() }
    }
}

/// The pack that an exported game goes on reading from. A project's files are all in memory.
#[derive(Default)]
pub struct GameFiles {
    pack: Option<Pack>,
    /// Whether it has parts that are downloaded while the game runs.
    pub is_arriving: bool,
}

impl GameFiles {
    /// Fails once any file could not be read.
    pub fn check(&self) -> Result<(), PackError> {
        self.pack.as_ref().and_then(Pack::failure).cloned().map_or(Ok(()), Err)
    }

    fn arriving(&self) -> Option<&Pack> {
        self.pack.as_ref().filter(|_| self.is_arriving)
    }

    /// Whether something that the world's scene names has yet to arrive. Its music does not count.
    pub fn lacks_scene(&self, world: &World) -> bool {
        self.arriving().is_some_and(|pack| pack.missing_parts(&scene_path(world.scene_name())).next().is_some())
    }

    /// The parts of the pack that must arrive before a frame is shown.
    pub fn missing_for_frame(&self, world: &World, list: &DrawList) -> Vec<usize> {
        let Some(pack) = self.arriving() else { return Vec::new() };
        let scene = scene_path(world.scene_name());
        let tiles = list.tile_layers().iter().flat_map(|tiles| tiles.layer.tileset.images());
        // Letters are images too, and have no path.
        let images = list.images().iter().chain(tiles).map(|image| &image.path).filter(|path| !path.is_empty());
        let mut parts: Vec<_> = images.chain([&scene]).flat_map(|path| pack.missing_parts(path)).collect();
        parts.sort_unstable();
        parts.dedup();
        parts
    }

    /// The parts with the music and the loops that would be heard if they were there.
    pub fn missing_for_sound(&self, world: &World) -> Vec<usize> {
        let Some(pack) = self.arriving() else { return Vec::new() };
        effects::loops(world).filter_map(|wanted| pack.missing_parts(&wanted.cue.sound.path).last()).collect()
    }

    /// Spares later frames these questions, once the last part is there.
    pub fn note_arrivals(&mut self) {
        self.is_arriving = self.arriving().is_some_and(|pack| !pack.has_all_parts());
    }
}
