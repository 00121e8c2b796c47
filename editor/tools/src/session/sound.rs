//! What the editor lets be heard: a game while its time runs, and files that the user tries out.

use ledge_engine::{log::Level, sound::Speaker};

use super::Session;

/// The editor's sound output, which plays either the game or a preview of a file.
pub struct Audio {
    /// Plays the game and the files.
    pub speaker: Speaker,
    /// Whether the game is silent. Files can be tried out all the same.
    pub is_muted: bool,
    /// Whether what is playing is the game's.
    is_games: bool,
    /// The file that was last tried out.
    tried: Option<String>,
}

impl Default for Audio {
    fn default() -> Self {
        Self { speaker: Speaker::open(), is_muted: false, is_games: false, tried: None }
    }
}

impl Audio {
    /// Stops the game's sounds. Its music and loops are taken up again with the next tick that is heard.
    pub(super) fn silence_game(&mut self) {
        if std::mem::take(&mut self.is_games) {
            self.speaker.hush();
        }
    }

    /// The path of the file that is being tried out.
    pub fn auditioned(&self) -> Option<&str> {
        self.tried.as_deref().filter(|_| self.speaker.is_busy())
    }
}

impl Session {
    /// Plays the sounds of the tick that has just run.
    pub(super) fn play_tick_sounds(&mut self) {
        let audio = &mut self.audio;
        if let Some(play) = self.play.as_ref().filter(|play| !play.paused && !audio.is_muted) {
            if audio.tried.take().is_some() {
                audio.speaker.hush();
            }
            audio.is_games = true;
            audio.speaker.follow(play.world());
        }
    }

    /// Keeps the sound in step with the editor. Called once a frame, with whether the game's time has run in it.
    pub fn update_sound(&mut self, is_running: bool) {
        if !is_running || self.audio.is_muted {
            self.audio.silence_game();
        }
        self.audio.speaker.take_problems().iter().for_each(|problem| self.messages.tell(problem.message()));
    }

    /// Plays a sound file once, or stops it if it is playing. A game that is running is paused for it.
    pub fn audition(&mut self, path: &str) {
        let was_playing = self.audio.auditioned() == Some(path);
        self.audio.speaker.hush();
        (self.audio.is_games, self.audio.tried) = (false, None);
        let Some(sound) = self.content().assets.sound(path).cloned().filter(|_| !was_playing) else { return };
        if let Some(play) = &mut self.play {
            play.paused = true;
        }
        self.audio.speaker.audition(&sound);
        self.audio.tried = Some(path.into());
        if self.audio.speaker.lacks_card() {
            self.messages.say(Level::Warning, "There is no sound card to play it on.");
        }
    }
}
