//! Why a jump could not be measured or solved.

use ledge_engine::project::Problem;

/// Why a jump could not be measured or solved.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum JumpError {
    #[error(transparent)]
    Problem(#[from] Problem),
    #[error("the scene {0:?} has no object with a PlayerController")]
    NoPlayer(String),
    #[error("{0:?} destroys itself as it starts")]
    DestroysItself(String),
    #[error("{0:?} is not a platformer character, so it cannot jump")]
    NotAPlatformer(String),
    #[error("{0:?} has no Rigidbody2D, so it cannot jump")]
    NoBody(String),
    #[error("{0:?} does not come to rest on a floor; it needs a solid BoxCollider2D")]
    NeverRests(String),
    #[error("the height must be from 1 to 100,000 px, not {0}")]
    BadHeight(f64),
    #[error("the time must be from {shortest:.3} to 5 s, not {asked}")]
    BadTime { shortest: f64, asked: f64 },
    #[error("no strength and gravity give that jump with the player's other settings{}", nearest.map(|[height, secs]| format!("; the nearest is {height:.1} px in {secs:.2} s")).unwrap_or_default())]
    NoSuchJump { nearest: Option<[f64; 2]> },
}
