//! Takes the fidgeting out of a route, so that it is pleasant to watch and survives a little tuning as a test.

use ledge_engine::Input;

use super::{
    monitor::Budget,
    moves::{Move, inputs},
    rules::{Rules, Run, Status},
};

/// How many ticks it may play in all.
const MAX_STATES: u64 = 15_000;

/// Tries to drop and to simplify moves, and keeps each change after which the route still finishes.
pub(super) fn tidy(rules: &Rules, route: Vec<Input>, budget: Budget) -> Vec<Input> {
    let budget = budget.at_most(MAX_STATES);
    let stretches = route.chunk_by(|a, b| a.held == b.held);
    let mut moves: Vec<_> = stretches.map(|run| Move { held: run[0].held, ticks: run.len() as u32 }).collect();
    // Moves cannot say that an action is pressed while it is down. The route may do without.
    let Some(plain) = finishing(rules, rules.root.clone(), &moves, budget) else { return route };
    moves = plain;
    let mut is_better = true;
    while std::mem::take(&mut is_better) {
        let (mut run, mut index) = (rules.root.clone(), 0);
        while index < moves.len() && budget.is_left() {
            let found = simpler(&moves[index..]).find_map(|rest| finishing(rules, run.clone(), &rest, budget));
            match found {
                Some(rest) => {
                    moves.splice(index.., rest);
                    is_better = true;
                }
                None => {
                    play(rules, &mut run, moves[index]);
                    index += 1;
                }
            }
        }
    }
    inputs(rules.root.world.input().held, &moves)
}

/// The same moves with the first few dropped, or an action left out of the first.
fn simpler(moves: &[Move]) -> impl Iterator<Item = Vec<Move>> {
    let dropped = [8, 4, 2, 1].into_iter().filter_map(|count| Some(moves.get(count..)?.to_vec()));
    let first = moves[0];
    let plainer = first.held.each().map(move |action| first.held.without(action));
    dropped.chain(plainer.map(move |held| [&[Move { held, ..first }], &moves[1..]].concat()))
}

/// Plays a move, and gives the status and the ticks that it took.
fn play(rules: &Rules, run: &mut Run, Move { held, ticks }: Move) -> (Status, u32) {
    let mut fates = (1..=ticks).map(|tick| (rules.step(run, Input::holding(held, run.world.input().held)), tick));
    fates.find(|(status, _)| *status != Status::Going).unwrap_or((Status::Going, ticks))
}

/// As much of the moves as it takes to finish, if they do.
fn finishing(rules: &Rules, mut run: Run, moves: &[Move], budget: Budget) -> Option<Vec<Move>> {
    for (index, next) in moves.iter().enumerate() {
        let (status, ticks) = play(rules, &mut run, *next);
        budget.spend(ticks.into());
        match status {
            Status::Won => return Some([&moves[..index], &[Move { ticks, ..*next }]].concat()),
            Status::Lost => return None,
            Status::Going => {}
        }
    }
    None
}
