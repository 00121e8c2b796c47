//! A world being played by a test, with a record of all that it has said.

use ledge_engine::{
    Component, Document, Handle, Input, Obj, World,
    components::{BoxCollider2D, Rigidbody2D, Script},
    game::menus,
    input::ActionSet,
    math::vector,
    project::{Address, Edit, scene_path},
};
use serde_json::Value;

/// The most ticks that [`Game::until`] waits.
const PATIENCE: u32 = 3000;

/// An event, with its objects by id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordedEvent {
    /// When.
    pub tick: u64,
    /// Its name in a trace.
    pub kind: String,
    /// The object that it happened to, or nothing.
    pub object: String,
    /// The other object, or nothing.
    pub other: String,
}

/// An object at one moment, in pixels. The edges are its collider's, or else its position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct BodyState {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
    pub vx: f64,
    pub vy: f64,
    pub grounded: bool,
}

/// A running game.
#[derive(Clone)]
pub struct Game {
    /// The project.
    pub document: Document,
    /// The state.
    pub world: World,
    /// Every event so far.
    pub events: Vec<RecordedEvent>,
    /// Every message so far, as it would be printed.
    pub log: Vec<String>,
}

impl Game {
    /// Starts a project in its start scene.
    #[track_caller]
    pub fn start(document: Document) -> Self {
        let scene = document.content().project.start_scene.clone();
        Self::start_in(document, &scene)
    }

    /// Starts a project in any scene.
    #[track_caller]
    pub fn start_in(document: Document, scene: &str) -> Self {
        let mut world = World::start(document.content().clone(), scene).expect("the scene starts");
        world.report_unheard_triggers();
        let mut game = Self { document, world, events: Vec::new(), log: Vec::new() };
        game.record();
        game
    }

    fn record(&mut self) {
        self.log.extend(self.world.take_log().map(|message| message.to_string()));
        let id = |object: Option<Obj>| object.map_or("", |object| self.world.id(object)).to_owned();
        self.events.extend(self.world.events().iter().map(|event| RecordedEvent {
            tick: self.world.tick(),
            kind: event.kind.name().into(),
            object: id(event.object),
            other: id(event.other),
        }));
    }

    /// Runs one tick.
    pub fn step(&mut self, input: Input) {
        // Whatever the test itself has set off since the last tick.
        self.log.extend(self.world.take_log().map(|message| message.to_string()));
        self.world.step(input);
        self.record();
    }

    /// Runs ticks with exactly these actions down, such as `"right jump"`. Those that were up are pressed.
    pub fn hold(&mut self, actions: &str, ticks: u32) -> &mut Self {
        let find = |name| self.world.content().actions.find(name).unwrap_or_else(|| panic!("no action {name:?}"));
        let held = actions.split_whitespace().map(find).fold(ActionSet::default(), ActionSet::with);
        for _ in 0..ticks {
            self.step(Input { held, pressed: held.without(self.world.input().held), ..Input::default() });
        }
        self
    }

    /// Runs ticks with nothing down.
    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold("", ticks)
    }

    /// Holds actions, and gives the player as it was after each tick.
    pub fn track(&mut self, actions: &str, ticks: u32) -> Vec<BodyState> {
        (0..ticks).map(|_| self.hold(actions, 1).player()).collect()
    }

    /// Holds actions for a tick and then until something is so, and gives the number of ticks that it took.
    #[track_caller]
    pub fn until(&mut self, actions: &str, done: impl Fn(&Self) -> bool) -> u32 {
        (1..=PATIENCE).find(|_| done(self.hold(actions, 1))).expect("what the test waits for happens")
    }

    /// The object with an id.
    #[track_caller]
    pub fn object(&self, id: &str) -> Obj {
        self.world.find_id(id).unwrap_or_else(|| panic!("no object has the id {id:?}"))
    }

    /// An object's first component of a type.
    #[track_caller]
    pub fn part<C: Component>(&self, id: &str) -> Handle<C> {
        self.world.get(self.object(id)).unwrap_or_else(|| panic!("{id:?} has no {}", C::NAME))
    }

    /// The state of an object's first component of a type.
    #[track_caller]
    pub fn state<C: Component>(&self, id: &str) -> &C::State {
        self.world.state(self.part::<C>(id))
    }

    /// The `this` of an object's first script.
    #[track_caller]
    pub fn this(&self, id: &str) -> Value {
        serde_json::to_value(&self.state::<Script>(id).this).expect("a script's state is JSON")
    }

    /// One of the game's variables.
    #[track_caller]
    pub fn variable(&self, name: &str) -> Value {
        self.world.variable(name).expect("the project declares it").to_json().expect("the value is small")
    }

    /// Runs a tick with a click on the menu's button that says this.
    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        let buttons = menus::buttons(&self.world);
        let button =
            buttons.iter().find(|it| it.label == label).unwrap_or_else(|| panic!("no {label:?} in {buttons:?}"));
        let pointer = Some(vector(button.rect.center()).as_i16vec2().into());
        self.step(Input { pointer, click: true, ..Input::default() });
        self
    }

    /// Where an object is and how it moves.
    #[track_caller]
    pub fn seen(&self, id: &str) -> BodyState {
        let (world, object) = (&self.world, self.object(id));
        let rect = BoxCollider2D::main(world, object).map(|collider| BoxCollider2D::rect(world, collider));
        let [min, max] = rect.map_or([world.position(object); 2], |rect| [rect.min, rect.max].map(vector));
        let body = world.get::<Rigidbody2D>(object).map(|body| world.state(body).clone()).unwrap_or_default();
        let (vx, vy, grounded) = (body.velocity.x, body.velocity.y, body.grounded);
        BodyState { left: min.x, top: min.y, right: max.x, bottom: max.y, vx, vy, grounded }
    }

    /// Where the object `player` is and how it moves.
    #[track_caller]
    pub fn player(&self) -> BodyState {
        self.seen("player")
    }

    /// The ticks in which events of a kind happened.
    pub fn when(&self, kind: &str) -> Vec<u64> {
        self.events.iter().filter(|event| event.kind == kind).map(|event| event.tick).collect()
    }

    /// How many events of a kind have happened.
    pub fn count(&self, kind: &str) -> usize {
        self.when(kind).len()
    }

    /// How many messages have held some text.
    pub fn said(&self, text: &str) -> usize {
        self.log.iter().filter(|line| line.contains(text)).count()
    }

    /// Edits the project while the game runs, and gives the edits that undo it.
    #[track_caller]
    pub fn edit(&mut self, edits: impl IntoIterator<Item = Edit>) -> Vec<Edit> {
        let undo = self.document.apply(edits).expect("the edit is accepted");
        self.world.adopt(self.document.content());
        undo
    }

    /// Sets a field in this scene while the game runs. `place` is `id` or `id.Component`.
    #[track_caller]
    pub fn set(&mut self, place: &str, field: &str, value: impl Into<Value>) -> Vec<Edit> {
        let path = scene_path(self.world.scene_name());
        let address = match place.split_once('.') {
            Some((id, key)) => Address::component(&path, id, key),
            None => Address::object(&path, place),
        };
        self.edit([Edit::Set(address, field.into(), Some(value.into()))])
    }
}
