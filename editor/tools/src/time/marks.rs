//! The moments of a run that a timeline points out.

use ledge_engine::{
    EventKind, World,
    game::{danger::HURT, movement::JUMPED, scenes::SCENE_CHANGED},
    log::{Level, Message},
    playtest,
};

/// What kind of moment a mark is. Later kinds matter more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum MarkKind {
    Emit,
    Jump,
    Edit,
    Pickup,
    Hit,
    Scene,
    Death,
    Error,
}

/// A moment of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// When.
    pub tick: u64,
    /// What kind.
    pub kind: MarkKind,
    /// What happened.
    pub text: String,
}

/// The marks of a world's last tick, given the messages that it logged.
pub(super) fn marks_of(world: &World, messages: &[Message]) -> impl Iterator<Item = Mark> {
    let death = playtest::death(world);
    let events = world.events().iter().filter_map(move |event| match () {
        () if event.is(&JUMPED) => Some((MarkKind::Jump, "Jumped".into())),
        () if event.is(&SCENE_CHANGED) => Some((MarkKind::Scene, format!("Entered {}", world.scene_name()))),
        () if Some(event) == death => Some((MarkKind::Death, "Died".into())),
        () if event.is(&HURT) => {
            let source = event.other.map(|source| format!(" by {}", world.name(source)));
            Some((MarkKind::Hit, format!("{} was hit{}", world.name(event.object?), source.unwrap_or_default())))
        }
        () if let Some(pickup) = playtest::collected(event) => {
            Some((MarkKind::Pickup, format!("Collected {}", world.name(pickup))))
        }
        () if let EventKind::Custom(name) = &event.kind => {
            Some((MarkKind::Emit, format!("{} emitted {name:.80}", world.name(event.object?))))
        }
        () => None,
    });
    // One each is enough to find the tick by, and a crowd or a noisy script must not fill the memory.
    let error = messages.iter().find(|message| message.level == Level::Error);
    let mut seen = std::collections::BTreeSet::new();
    let events = events.filter(move |(kind, _)| seen.insert(*kind) || *kind == MarkKind::Pickup);
    let error = error.map(|error| (MarkKind::Error, format!("{}: {:.200}", error.source, error.text)));
    events.chain(error).map(|(kind, text)| Mark { tick: world.tick(), kind, text })
}
