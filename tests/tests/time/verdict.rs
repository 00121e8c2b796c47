//! The live verdict on a scene.

use ledge_engine::project::{Address, Edit};
use ledge_tests::{Game, Level, eventually, level, object, solid};
use ledge_tools::{
    jobs::Jobs,
    time::verdict::{Activity, Finish, LiveVerdicts, Verdict},
};
use serde_json::json;

use crate::{
    scenes::{COIN, brisk, exit, mark},
    slack::{gap, over_the_gap},
};

/// A low passage to an exit, with a block that can be moved into it.
pub fn corridor() -> Level {
    let room = level! {
        "############"
        "#P.........#"
        "############"
    };
    let feel = json!({ "coyote_time": 0, "jump_buffer_time": 0 });
    let room = brisk(room).controller(feel).with(exit("door", 10, 1, "end")).with(solid("block", [96, -64, 16, 16]));
    room.scene("end", Level::empty().settings(json!({ "is_screen": true })))
}

/// A project, and the verdicts on its scene `main`.
struct Watched {
    game: Game,
    verdicts: LiveVerdicts,
    jobs: Jobs,
}

impl Watched {
    fn new(level: &Level) -> Self {
        Self { game: level.play(), verdicts: LiveVerdicts::default(), jobs: Jobs::default() }
    }

    fn update(&mut self, activity: Activity) {
        self.verdicts.update(&self.game.document, &self.jobs, &["main".into()], Default::default(), activity);
    }

    fn settle(&mut self, activity: Activity) -> Verdict {
        eventually("the verdict", || {
            self.update(activity);
            (!self.verdicts.is_busy()).then_some(())
        });
        self.verdicts.verdict("main").unwrap().clone()
    }

    fn move_block(&mut self, y: i32) {
        let block = Address { object: Some("block".into()), ..Address::file("scenes/main.json") };
        self.game.edit([Edit::Set(block, "position".into(), Some(json!([96, y])))]);
    }

    /// The corridor, found passable and then blocked.
    fn blocked() -> Self {
        let mut watched = Self::new(&corridor());
        assert_eq!(watched.settle(Activity::Idle).finish, Finish::Yes);
        watched.move_block(16);
        watched
    }
}

#[test]
fn an_edit_that_spares_the_route_needs_no_search() {
    let mut watched = Watched::new(&corridor());
    watched.settle(Activity::Idle);
    watched.move_block(-96);
    // No search runs during a drag.
    assert_eq!(watched.settle(Activity::Dragging).finish, Finish::Yes);
}

#[test]
fn a_wall_breaks_the_route_where_it_stands() {
    let verdict = Watched::blocked().settle(Activity::Dragging);
    assert_eq!((verdict.finish, verdict.broke.unwrap().spot.at.x), (Finish::Searching, 90.0));
}

#[test]
fn a_wall_across_the_only_way_is_proved_to_end_it() {
    let verdict = Watched::blocked().settle(Activity::Idle);
    assert!(verdict.finish == Finish::Impossible && verdict.text.contains("proved"), "{}", verdict.text);
}

#[test]
fn taking_the_wall_away_brings_the_old_route_back_without_a_search() {
    let mut watched = Watched::blocked();
    watched.settle(Activity::Idle);
    watched.move_block(-64);
    assert_eq!(watched.settle(Activity::Dragging).finish, Finish::Yes);
}

#[test]
fn a_hidden_tab_follows_an_edit_of_a_script() {
    let room = brisk(level! { "####" "#P.#" "####" }).controller(json!({ "coyote_time": 0, "jump_buffer_time": 0 }));
    let room = room.with(mark("coin", 2, 1)).script("coin", "fn start(me) {}");
    let Watched { mut game, mut verdicts, jobs } = Watched::new(&Level::empty().scene("attic", room));
    let mut settle = |game: &Game| {
        eventually("the verdict", || {
            let tabs = ["main", "attic"].map(String::from);
            verdicts.update(&game.document, &jobs, &tabs, Default::default(), Activity::Idle);
            (!verdicts.is_busy()).then_some(())
        });
        verdicts.verdict("attic").unwrap().finish
    };
    assert_eq!(settle(&game), Finish::NoGoal);
    game.edit([Edit::Asset("scripts/coin.rhai".into(), Some(COIN.as_bytes().into()))]);
    assert_eq!(settle(&game), Finish::Yes);
}

#[test]
fn nothing_runs_while_nothing_changes() {
    let mut watched = Watched::blocked();
    watched.settle(Activity::Idle);
    watched.update(Activity::Idle);
    assert!(!watched.verdicts.is_busy());
}

#[test]
fn nothing_starts_while_the_game_plays() {
    let mut watched = Watched::new(&corridor());
    watched.update(Activity::Playing);
    assert!(!watched.verdicts.is_busy());
}

#[test]
fn scenes_without_a_goal_get_no_verdict() {
    let room = || brisk(level! { "####" "#P.#" "####" }).controller(json!({ "coyote_time": 0, "jump_buffer_time": 0 }));
    let decoration = room().with(mark("coin", 9, 9).running("coin")).file("scripts/coin.rhai", COIN);
    let dead_end = room().with(exit("back", 1, 1, "hall")).script("player", "fn start(me) {}");
    let screen = Level::empty().settings(json!({ "is_screen": true }));
    for level in [room(), decoration, dead_end.scene("hall", room()).scene("attic", room()), screen, Level::empty()] {
        assert_eq!(Watched::new(&level).settle(Activity::Idle).finish, Finish::NoGoal);
    }
}

#[test]
fn a_test_that_finishes_the_scene_serves_as_its_route() {
    let level = gap(5).file("replays/a.json", over_the_gap().to_text(&Default::default()));
    let route = Watched::new(&level).settle(Activity::Idle).route.unwrap();
    assert!(route.test.inputs().eq(over_the_gap().inputs().take(route.test.ticks() as usize)));
}

#[test]
fn a_test_that_starts_past_a_wall_or_without_it_is_no_route() {
    let blocked = corridor().change("block", |block| block.at(96, 16)).with(object("beyond").at(120, 18));
    for (field, value) in [("entrance", json!("beyond")), ("variables", json!({ "block.active": false }))] {
        let mut test = json!({ "format": 1, "scene": "main", "inputs": [[120, ["right"]]] });
        test[field] = value;
        let level = blocked.clone().file("replays/a.json", test.to_string());
        assert_eq!(Watched::new(&level).settle(Activity::Idle).finish, Finish::Impossible, "{field}");
    }
}

#[test]
fn a_test_that_breaks_in_a_scene_is_among_its_tests() {
    let test =
        json!({ "format": 1, "scene": "first", "expect": { "scenes": ["main", "end"] }, "inputs": [[200, ["right"]]] });
    let first = brisk(level! { "#P...#" "######" }).with(exit("door", 3, 0, "main"));
    let mut watched = Watched::new(&gap(5).scene("first", first).file("replays/a.json", test.to_string()));
    watched.settle(Activity::Idle);
    let places: Vec<_> = watched.verdicts.tests_of("main").map(|it| it.broke.clone().unwrap().at.x).collect();
    assert!(matches!(places[..], [128.0..208.0]), "{places:?}");
}

#[test]
fn a_scene_is_checked_with_what_it_needs() {
    let level =
        corridor().change("block", |block| block.at(96, 16)).project(json!({ "variables": { "has_key": false } }));
    let level = level.script("block", "fn start(me) { me.active = !game.has_key; }");
    let finish = |level: &Level| Watched::new(level).settle(Activity::Idle).finish;
    let with_needs = level.clone().settings(json!({ "needs": { "has_key": true } }));
    assert_eq!([finish(&level), finish(&with_needs)], [Finish::Impossible, Finish::Yes]);
}
