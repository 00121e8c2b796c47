//! What a search of the whole game found, and how it is put into words.

use std::time::Duration;

use ledge_engine::{input::Replay, log::Message};

use super::Ability;

/// What is known of a scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    /// Its name.
    pub scene: String,
    /// Whether a way to it from the start of the game was found.
    pub is_reached: bool,
    /// The abilities without which no way to it was found.
    pub opens_with: Vec<Ability>,
}

/// A way into a scene without what its `needs` setting asks for.
#[derive(Clone, Debug, PartialEq)]
pub struct SequenceBreak {
    /// The scene.
    pub scene: String,
    /// What the player has never had on the way.
    pub without: Ability,
    /// A run from the start of the game, which ends as it enters the scene.
    pub replay: Replay,
}

impl SequenceBreak {
    /// The warning, in a sentence.
    pub fn text(&self) -> String {
        format!("{:?} can be reached without {}.", self.scene, self.without)
    }
}

/// The result of a search of the whole game.
#[derive(Clone, Debug, Default)]
pub struct Playthrough {
    /// From the start scene to an ending. It has been played from the start, and passes as a test.
    pub route: Option<Replay>,
    /// With no route, the run that gets through the most scenes.
    pub furthest: Option<Replay>,
    /// The scenes that the route, or else that run, goes through.
    pub path: Vec<String>,
    /// Every scene of the project, with those that were reached first, in the order in which they were.
    pub rooms: Vec<Room>,
    /// The scenes that can be reached too soon.
    pub sequence_breaks: Vec<SequenceBreak>,
    /// The scenes in which the search for the route met an error, each with the first. No route goes on past one.
    pub errors: Vec<(String, Message)>,
    /// Whether all that was asked for was searched before the time ran out. If not, `rooms` may lack something.
    pub is_complete: bool,
    /// How many states were searched.
    pub states: u64,
    /// How long the route took to find, or the search to give up.
    pub elapsed: Duration,
}

impl Playthrough {
    /// The answer in a few words.
    pub fn headline(&self) -> String {
        let seconds = self.elapsed.as_secs_f64();
        match self.route {
            Some(_) => format!("Finished in {seconds:.1} s"),
            None => format!("No ending found in {seconds:.1} s"),
        }
    }

    /// What lies behind the answer, in a sentence, and one more for each error that may be in the way.
    pub fn explanation(&self) -> String {
        let path = self.path.join(" > ");
        match &self.route {
            Some(route) => format!("The route takes {} ticks: {path}.", route.ticks()),
            None => {
                let errors = self.errors.iter().map(|(scene, error)| format!("\nRuns from {scene} ended in {error}"));
                format!("There may be a way. The furthest run went: {path}.{}", errors.collect::<String>())
            }
        }
    }
}
