//! Plays a replay and says whether, when and how it breaks.

use std::{fmt, sync::Arc};

use super::{Checklist, Judge, Milestone, MilestonesMet, Replay, Ruling, bounds, death, distance};
use crate::{content::Content, math::vector, problem::Problem, sorting, world::World};

/// Where and how a test broke.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The tick to look at.
    pub tick: u64,
    /// What went wrong.
    pub cause: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "tick {}: {}", self.tick, self.cause)
    }
}

/// Plays a replay against its expectations. One that has none passes if nobody dies and no error is logged. Gives the
/// number of ticks played, or the failure; or a problem if the replay cannot begin.
pub fn check(content: &Arc<Content>, replay: &Replay) -> Result<Result<u64, Failure>, Problem> {
    let mut world = replay.start(content)?;
    world.report_unheard_triggers();
    let judge = Judge::new(&replay.expect.clone().unwrap_or_default(), &world, replay.ticks());
    let (list, mut score) = (&judge.checklist, judge.begin());
    let mut nearest = vec![None::<(f64, u64)>; list.unmet(&score.met).count()];
    loop {
        let tick = world.tick();
        if let Some(ruling) = judge.rule(&mut world, &mut score) {
            return Ok(match ruling {
                Ruling::Passed => Ok(tick),
                Ruling::Error(error) => {
                    Err(Failure { tick, cause: format!("error in {}: {}", error.source, error.text) })
                }
                Ruling::Died => Err(Failure { tick, cause: describe_death(&world, score.deaths) }),
                Ruling::Missed => Err(describe_miss(&world, list, &score.met, &nearest)),
            });
        }
        if let Some(own) = world.player().map(|player| bounds(&world, player)) {
            for (index, milestone) in list.unmet(&score.met) {
                let gap = list.place(&world, milestone).map(|place| distance(own, place));
                let nearer = gap.filter(|gap| nearest[index].is_none_or(|(least, _)| *gap < least));
                nearest[index] = nearer.map(|gap| (gap, tick)).or(nearest[index]);
            }
        }
        world.step(replay.input(tick + 1));
    }
}

fn describe_death(world: &World, count: u32) -> String {
    let event = death(world);
    let again = if count > 1 { format!(" (death {count}, one more than expected)") } else { String::new() };
    let killer = event.and_then(|event| event.other).map(|killer| format!(", killed by {:?}", world.name(killer)));
    // After an instant retry the player is already somewhere else.
    let place = event.and_then(|event| event.object).filter(|_| world.is_player_dead()).map(|player| {
        let feet = vector(world.feet(player));
        format!(" at ({:.0}, {:.0})", feet.x, feet.y)
    });
    format!("the player died{}{}{again}", place.unwrap_or_default(), killer.unwrap_or_default())
}

/// The miss that came first is the likeliest cause of the others.
fn describe_miss(world: &World, list: &Checklist, progress: &MilestonesMet, nearest: &[Option<(f64, u64)>]) -> Failure {
    let misses = list.unmet(progress).map(|(index, milestone)| {
        let mut cause = match milestone {
            Milestone::Touch(label) => format!("never touched {label:?}"),
            Milestone::Collect(label) => format!("never collected {label:?}"),
            Milestone::Scene(scene) => format!("never entered the scene {scene:?}"),
            Milestone::Variable(name, wanted) => world.variable(name).map_or_else(
                |cause| cause.to_string(),
                |now| format!("{name} was never {wanted}; it ended as {}", now.to_json().unwrap_or_default()),
            ),
            Milestone::Line(words) => format!("nobody said {words:?}"),
            Milestone::Reach(place) => format!("never stood near ({}, {})", place.x, place.y),
        };
        match (nearest[index], milestone) {
            (Some((gap, _)), _) => cause += &format!("; the player came within {} px", gap.ceil()),
            (None, Milestone::Touch(label) | Milestone::Collect(label)) => {
                let (scene, id) = list.locate(world, label);
                if !world.content().scene(scene).is_ok_and(|scene| scene.objects.contains_key(id)) {
                    cause += &format!("; the scene {scene:?} has no such object");
                }
            }
            _ => {}
        }
        Failure { tick: nearest[index].map_or(world.tick(), |(_, tick)| tick), cause }
    });
    let mut misses: Vec<_> = misses.collect();
    sorting::sort_by_key(&mut misses, |miss| miss.tick);
    let mut first = misses.remove(0);
    if !misses.is_empty() {
        first.cause += &format!(" (and missed {} more)", misses.len());
    }
    first
}
