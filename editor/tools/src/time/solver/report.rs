//! What a search found, and how it is put into words.

use std::time::Duration;

use ledge_engine::{input::Replay, math::Rect, playtest};

use super::{Survey, landmarks::pickups, rules::Rules};

/// Whether the level can be finished.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// This replay finishes it. It has been played from the start, and expects the goal.
    Solved(Box<Replay>),
    /// Every input was tried in each of this many states, which are all that the player can reach alive.
    Impossible(usize),
    /// The time ran out. There may be a route.
    NotFound,
    /// The search was stopped.
    Cancelled,
}

/// Something to collect that no run touched.
#[derive(Clone, Debug, PartialEq)]
pub struct Missed {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Where it is at the start.
    pub place: Rect,
}

/// The result of a search.
#[derive(Clone, Debug)]
pub struct Report {
    /// Whether the level can be finished.
    pub answer: Answer,
    /// What was searched for, in words.
    pub goal: String,
    /// Where the player got to.
    pub survey: Survey,
    /// The pickups that were never reached. It is empty if the search stopped at its first route.
    pub missed: Vec<Missed>,
    closest_route: Option<Replay>,
    /// How many states were searched.
    pub states: u64,
    /// How long the searching took.
    pub searching: Duration,
    /// How long the answer took: with the tidying and the checking of a route, and without any mapping after it.
    pub elapsed: Duration,
    dt: f64,
}

impl Report {
    pub(super) fn new(
        rules: &Rules,
        goal: &str,
        answer: Answer,
        mut survey: Survey,
        is_mapped: bool,
        states: u64,
        [searching, elapsed]: [Duration; 2],
    ) -> Self {
        let (world, is_solved) = (&rules.root.world, matches!(answer, Answer::Solved(_)));
        let pickups = pickups(world).filter(|_| is_mapped || !is_solved);
        let missed = pickups.filter(|pickup| !survey.touched.contains(world.id(*pickup))).map(|pickup| Missed {
            id: world.id(pickup).into(),
            name: world.name(pickup).into(),
            place: playtest::bounds(world, pickup),
        });
        let missed = missed.collect();
        survey.closest.take_if(|_| is_solved);
        let closest_route = survey.closest.as_ref().map(|it| rules.replay(it.route.iter().copied()));
        Self { answer, goal: goal.into(), survey, missed, closest_route, states, searching, elapsed, dt: world.dt() }
    }

    /// The route to the goal, or else to the closest approach.
    pub fn route(&self) -> Option<&Replay> {
        if let Answer::Solved(route) = &self.answer { Some(route) } else { self.closest_route.as_ref() }
    }

    /// The answer in a few words.
    pub fn headline(&self) -> String {
        let seconds = self.elapsed.as_secs_f64();
        match &self.answer {
            Answer::Solved(_) => format!("Solved in {seconds:.2} s"),
            Answer::Impossible(_) if self.survey.error.is_some() => "Impossible without an error".into(),
            Answer::Impossible(_) if self.survey.saw_death => "Impossible without dying".into(),
            Answer::Impossible(_) => "Impossible".into(),
            Answer::NotFound => format!("Not found in {} s", (seconds * 10.0).floor() / 10.0),
            Answer::Cancelled => format!("Stopped after {seconds:.1} s"),
        }
    }

    /// What lies behind the answer, in a sentence.
    pub fn explanation(&self) -> String {
        let goal = &self.goal;
        match &self.answer {
            Answer::Solved(replay) => {
                let ticks = replay.ticks();
                format!("The player can {goal}. The route takes {:.1} s ({ticks} ticks).", ticks as f64 * self.dt)
            }
            Answer::Impossible(states) => {
                format!("The player cannot {goal}: every input was tried in all {states} states that it can reach.")
            }
            Answer::NotFound | Answer::Cancelled => format!("No way to {goal} turned up, but there may be one."),
        }
    }

    /// The closest approach, in a sentence.
    pub fn approach(&self) -> Option<String> {
        let closest = self.survey.closest.as_ref()?;
        let feet = closest.feet();
        Some(format!("The closest approach was {:.1} px, at ({:.0}, {:.0}).", closest.distance, feet.x, feet.y))
    }
}
