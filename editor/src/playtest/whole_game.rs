//! The search of the whole game, which the Playtest panel and the World view show.

use ledge_tools::time::playthrough::{self, Ending, Playthrough, SequenceBreak};

use super::LongSearch;
use crate::{search::VariableGoal, workspace::Workspace};

/// What the user has chosen as the end of the game.
#[derive(Clone, Default, PartialEq)]
pub(crate) enum EndingChoice {
    #[default]
    Any,
    Scene(String),
    Variable,
}

#[derive(Default)]
pub(crate) struct WholeGameState {
    pub search: Option<LongSearch<Playthrough>>,
    pub ending: EndingChoice,
    pub variable: VariableGoal,
}

/// Searches from the start of the game to its ending, and then for the abilities that each room opens with.
pub(crate) fn start(Workspace { session, states, .. }: &mut Workspace) {
    let state = states.get::<WholeGameState>();
    let ending = match &state.ending {
        EndingChoice::Any => Ending::Any,
        EndingChoice::Scene(scene) => Ending::Scene(scene.clone()),
        EndingChoice::Variable => match state.variable.chosen(session) {
            Some((name, value)) => Ending::Variable(name, value),
            None => return session.messages.say(ledge_engine::log::Level::Warning, "This game has no variables."),
        },
    };
    let options = playthrough::Options { ending, maps_rooms: true, ..Default::default() };
    state.search = Some(LongSearch::start(session, "Playing the whole game", move |content, monitor, _, report| {
        playthrough::play_through(content, &options, monitor, report)
    }));
}

/// Opens the run that gets into a room too soon, at the tick where it does.
pub(crate) fn open_break(workspace: &mut Workspace, SequenceBreak { replay, .. }: &SequenceBreak) {
    if let Some(search) = &workspace.states.get::<WholeGameState>().search {
        let replay = search.replay_now(replay, &workspace.session);
        workspace.watch(&replay, Some(replay.ticks()));
    }
}
