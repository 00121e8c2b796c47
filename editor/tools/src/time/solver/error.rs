//! Why a search could not be made.

use ledge_engine::{game::variables::VariableError, playtest::Failure, project::Problem};

/// Why a search could not be made.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum SolveError {
    #[error(transparent)]
    Problem(#[from] Problem),
    #[error(transparent)]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error(transparent)]
    Variable(#[from] VariableError),
    #[error(
        "the game has no ending, which is a scene with is_screen on that a level leads to; name a scene or a variable to finish at"
    )]
    NoEnding,
    #[error("expected NAME=VALUE, found {0:?}")]
    BadVariable(String),
    #[error("the scene {scene:?} starts with an error in {file}: {cause}")]
    FailsAtStart { scene: String, file: String, cause: String },
    #[error("the scene {0:?} has no active player: an object with a PlayerController, or another controller")]
    NoPlayer(String),
    #[error("the scene {scene:?} has no object with the id {id:?}{hint}")]
    NoSuchObject { scene: String, id: String, hint: String },
    #[error("{0:?} cannot be a goal: it has no BoxCollider2D with is_trigger on, and no CircleCollider2D")]
    NotATrigger(String),
    #[error("this scene has no pickups")]
    NoPickups,
    #[error("the test expects nothing that a route could be found to")]
    NothingExpected,
    #[error("the scene {scene:?} has no exit{}; choose a trigger as the goal", if *has_way_in { " but the way in" } else { "" })]
    NoExit { scene: String, has_way_in: bool },
    #[error(
        "a route was found that does not play the same way twice; a component must be keeping state outside the world"
    )]
    NotRepeatable,
    #[error("a route was found, but as a test it fails at {0}")]
    RouteFails(Failure),
}
