//! Parents, the life cycle of components, and a game's own components.

use glam::{DVec2, dvec2};
use ledge_engine::{
    Component, Document, Event, Handle, Registry, World,
    components::{BoxCollider2D, Rigidbody2D},
    content::ObjectTemplate,
    log::Level::Info,
    world::{Contact, Phase},
};
use ledge_tests::{Game, Level, ObjectBuilder, assert_near, loose, object, solid, trigger};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Says what is called on it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct Witness {
    /// What it adds to its count in each tick.
    #[schemars(range(max = 100))]
    step: u32,
    /// The id of an object to destroy.
    victim: String,
}

impl Witness {
    fn say(world: &mut World, me: Handle<Self>, what: &str) {
        world.log(Info, "", format!("{} {what}", world.id(world.owner(me))));
    }
}

impl Component for Witness {
    type State = u32;
    const NAME: &'static str = "Witness";

    fn start(&self, world: &mut World, me: Handle<Self>) {
        let has_body = world.get::<Rigidbody2D>(world.owner(me)).is_some();
        Self::say(world, me, if has_body { "starts with its body" } else { "starts" });
    }

    fn update(&self, world: &mut World, me: Handle<Self>) {
        *world.state_mut(me) += self.step;
        Self::say(world, me, "updates");
        if let Some(victim) = world.find_id(&self.victim) {
            world.destroy(victim);
        }
    }

    fn on_trigger(&self, world: &mut World, me: Handle<Self>, contact: Contact) {
        if contact.phase == Phase::Enter {
            Self::say(
                world,
                me,
                &format!(
                    "meets {}",
                    world.id(ledge_engine::game::physics::colliders_of(world, contact)[1].owner(world))
                ),
            );
        }
    }

    fn on_event(&self, world: &mut World, me: Handle<Self>, event: &Event) {
        Self::say(world, me, event.kind.name());
    }
}

fn witness(id: &str) -> ObjectBuilder {
    object(id).with("Witness", json!({}))
}

fn load(level: Level) -> Document {
    Document::load(level.files(), Registry::standard().with::<Witness>()).unwrap()
}

fn start(objects: impl IntoIterator<Item = ObjectBuilder>) -> Game {
    Game::start(load(Level::empty().with_all(objects)))
}

/// What has been said since the last call.
fn heard(game: &mut Game) -> String {
    game.log.extend(game.world.take_log().map(|message| message.to_string()));
    std::mem::take(&mut game.log).join(", ").replace("[INFO] ", "")
}

#[test]
fn a_games_own_component_is_loaded_checked_cloned_hashed_and_edited_like_any_other() {
    let mut game = start([witness("a").with("Witness", json!({ "step": 2 }))]);
    let earlier = game.wait(3).clone();
    game.set("a.Witness", "step", 10);
    assert_eq!((*game.wait(1).state::<Witness>("a"), *earlier.state::<Witness>("a")), (16, 6));
    assert_ne!(game.world.hash(), earlier.clone().wait(1).world.hash());

    let document = load(Level::empty().with(witness("a").with("Witness", json!({ "stpe": 2 }))));
    assert!(document.problems()[0].cause.contains("step"), "{:?}", document.problems());
}

#[test]
fn a_component_starts_once_with_all_its_siblings_there() {
    let mut game =
        start([witness("a").with("BoxCollider2D", json!({ "size": [1, 1] })).with("Rigidbody2D", json!({}))]);
    assert_eq!(heard(&mut game), "a starts with its body");
    let (object, part) = (game.object("a"), game.part::<Witness>("a"));
    game.world.set_enabled(part, false);
    assert_eq!(heard(game.wait(1)), "");
    game.world.set_enabled(part, true);
    game.world.set_active(object, false);
    assert_eq!(heard(game.wait(1)), "");
    game.world.set_active(object, true);
    assert_eq!(heard(game.wait(1)), "a updates");
}

#[test]
fn a_component_added_or_first_enabled_later_starts_at_once() {
    let mut game = start([object("a"), witness("b").with("Witness", json!({ "enabled": false }))]);
    let added = game.world.add(game.object("a"), Witness::default()).unwrap();
    game.world.set_enabled(game.part::<Witness>("b"), true);
    assert_eq!(heard(&mut game), "a starts, b starts");
    game.world.remove(added);
    assert_eq!((heard(game.wait(1)).as_str(), game.world.holds(added)), ("b updates", false));
}

#[test]
fn updates_go_by_order_then_id_then_spawning_and_triggers_come_last() {
    let late = witness("a").with("Witness", json!({ "update_order": 5 }));
    let mut game =
        start([witness("z"), late, trigger("m", [0, 0, 9, 9]).with("Witness", json!({})), solid("s", [0, 0, 9, 9])]);
    for name in ["y", "b"] {
        game.world.spawn(ObjectTemplate::new(name, DVec2::ZERO).with(Witness::default()));
    }
    assert_eq!(heard(&mut game), "a starts, m starts, z starts, y#1 starts, b#2 starts");
    assert_eq!(heard(game.wait(1)), "m updates, z updates, y#1 updates, b#2 updates, a updates, m meets s");
}

#[test]
fn an_object_destroyed_during_the_updates_is_not_updated() {
    let mut game = start([witness("a").with("Witness", json!({ "victim": "b" })), witness("b"), witness("c")]);
    heard(&mut game);
    assert_eq!(heard(game.wait(1)), "a updates, c updates");
}

#[test]
fn an_old_handle_never_names_the_object_that_takes_its_place() {
    let mut game = start([solid("old", [0, 0, 9, 9])]);
    let (object, collider) = (game.object("old"), game.part::<BoxCollider2D>("old"));
    game.world.destroy(object);
    let new = game.wait(3).world.spawn(ObjectTemplate::new("new", DVec2::ZERO).with(BoxCollider2D::default())).unwrap();
    assert!(game.world.exists(new) && !game.world.exists(object) && !game.world.holds(collider));
}

#[test]
fn objects_are_found_by_id_name_and_component() {
    let named = |object: ObjectBuilder| object.set(json!({ "name": "Twin" }));
    let mut game = start([named(witness("b")), named(object("a")), witness("c")]);
    assert_eq!(game.world.find("Twin"), game.world.find_id("a"));
    game.world.destroy(game.object("a"));
    assert_eq!(game.world.find("Twin"), game.world.find_id("b"));
    assert_eq!(game.world.all::<Witness>(), [game.part("b"), game.part("c")]);
}

fn family() -> Game {
    let parent = object("parent").at(100, 100).set(json!({ "rotation": 90, "scale": [2, 2] }));
    let child = object("child").at(10, 0).set(json!({ "parent": "parent" }));
    start([parent, child, solid("a-grandchild", [0, 5, 1, 1]).set(json!({ "parent": "child" }))])
}

#[test]
fn a_childs_transform_is_relative_to_its_parents() {
    let mut game = family();
    assert_eq!(game.world.position(game.object("a-grandchild")), dvec2(90.0, 120.0));
    game.world.set_position(game.object("parent"), DVec2::ZERO);
    assert_eq!((game.seen("a-grandchild").left, game.seen("a-grandchild").right), (-10.0, -8.0));
    game.world.set_position(game.object("child"), dvec2(8.0, 0.0));
    assert_near!(game.world.local_transform(game.object("child")).position.y as f64 / 65536.0, -4.0);
}

#[test]
fn an_object_that_has_moved_and_is_adopted_has_its_position_as_its_offset() {
    let mut game = start([object("parent").at(100, 0), object("stray")]);
    let (parent, stray) = (game.object("parent"), game.object("stray"));
    game.world.set_position(stray, dvec2(5.0, 7.0));
    game.world.set_parent(stray, Some(parent));
    game.world.set_position(parent, dvec2(200.0, 0.0));
    assert_eq!(game.world.position(stray), dvec2(205.0, 7.0));
    assert_eq!(game.world.local_transform(stray).position, ledge_engine::math::point(dvec2(5.0, 7.0)));
}

#[test]
fn children_share_their_parents_activity_and_destruction() {
    let mut game = family();
    let (parent, grandchild) = (game.object("parent"), game.object("a-grandchild"));
    game.world.set_active(parent, false);
    assert!(!game.world.is_active(grandchild));
    game.world.set_active(parent, true);
    assert!(game.world.is_active(grandchild));
    game.world.destroy(parent);
    assert_eq!(game.wait(3).world.objects().len(), 0);
}

#[test]
fn a_parent_cycle_is_refused_in_play() {
    let mut game = family();
    game.world.set_parent(game.object("parent"), Some(game.object("a-grandchild")));
    assert_eq!((game.wait(1).said("[ERROR]"), game.world.parent(game.object("parent"))), (1, None));
}

#[test]
fn a_destroyed_object_cannot_be_adopted() {
    let mut game = start([loose("faller", [0, 0, 9, 9]), object("gone")]);
    let gone = game.object("gone");
    game.world.destroy(gone);
    game.world.set_parent(gone, game.world.find_id("faller"));
    game.wait(5);
    assert_eq!(game.world.family(game.object("faller")).len(), 1);
}

#[test]
fn a_preview_places_everything_and_starts_nothing() {
    let document = load(Level::drawn(&[".P", "##"]).with(witness("a")));
    let mut world = World::preview(document.content().clone(), "main").unwrap();
    assert_eq!(world.position(world.find_id("player").unwrap()), dvec2(18.0, 2.0));
    assert_eq!(world.take_log().count(), 0);
}
