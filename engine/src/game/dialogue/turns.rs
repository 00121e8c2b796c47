//! Who is waiting to talk, and whose turn it is.

use std::{collections::VecDeque, sync::Arc};

use ledge_script::Text;
use serde::Serialize;

use super::{
    Dialogue, SAID, as_read,
    dialogue_box::{DialogueBox, Page},
    lines,
};
use crate::{
    controls::Input,
    game::{
        flow::{self, Mode},
        scripting::Question,
    },
    value::Value,
    world::{Event, Facts, Handle, Obj, Resource, StateVisitor, World},
};

/// Who waits for the player's answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) enum Asker {
    Script(Question),
    Component(Handle<Dialogue>),
}

/// A line, a choice, or a line that ends in a choice. Its texts are not yet translated.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Speech {
    pub speaker: Text,
    /// Empty is the speaker's own.
    pub portrait: Text,
    pub line: Option<Text>,
    /// Each with the index that choosing it answers with.
    pub options: Vec<(usize, Text)>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Request {
    asker: Asker,
    talker: Obj,
    pub speech: Speech,
    /// A pickup that switches itself off and then says so is still heard.
    was_inactive: bool,
    /// So is a script that pauses the game and then talks.
    was_paused: bool,
    /// Whether the line has been up before, and so has had its event.
    is_said: bool,
    /// Whether the line is the one before a choice, which stays up with it.
    is_reminder: bool,
}

/// The request that is in the box.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Turn {
    pub request: Request,
    pub pages: Arc<[Page]>,
    pub page_index: usize,
    /// How many of that page's letters have appeared.
    pub letters: f64,
    /// The language that the pages are in.
    pub language: Text,
}

#[derive(Clone, Default)]
pub(super) struct Conversations {
    pub turn: Option<Turn>,
    waiting: VecDeque<Request>,
    pub dialogue_box: Option<DialogueBox>,
    pub is_skipping: bool,
    /// The option that has the focus, and then those that were last chosen in this box. Only the solver looks at them.
    pub recent_choices: [Option<usize>; 4],
    /// While an answer is being given: the request that it is for.
    answered: Option<Request>,
    /// During a tick: the input that the rest of the game is not to see.
    pub taken_input: Option<Input>,
}

impl Resource for Conversations {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        let Self { turn, waiting, dialogue_box, is_skipping, recent_choices: _, answered: _, taken_input: _ } = self;
        if !self.is_idle() {
            visitor.gameplay(&(turn, waiting, dialogue_box, is_skipping));
        }
    }

    /// Each page and each way to it is a step on for the solver, though the player has not moved.
    fn facts(&self, facts: &mut Facts) {
        if let Some(turn) = &self.turn {
            facts.add(
                ("dialogue", turn.page().map(|page| &page.markup), turn.is_choosing(), self.recent_choices),
                turn.is_whole().into(),
            );
        }
    }
}

impl Conversations {
    pub fn is_idle(&self) -> bool {
        self.turn.is_none() && self.waiting.is_empty()
    }

    /// Those of the scripts that wait.
    pub fn questions(&self) -> impl Iterator<Item = Question> {
        let requests = self.turn.iter().map(|turn| &turn.request).chain(&self.waiting);
        requests.filter_map(|request| if let Asker::Script(question) = request.asker { Some(question) } else { None })
    }
}

impl Turn {
    pub fn page(&self) -> Option<&Page> {
        self.pages.get(self.page_index)
    }

    /// How many letters the page has.
    pub fn letter_count(&self) -> f64 {
        self.page().map_or(0, |page| page.letter_count) as f64
    }

    pub fn is_on_last_page(&self) -> bool {
        self.page_index + 1 >= self.pages.len()
    }

    /// Whether all of the page has appeared.
    pub fn is_whole(&self) -> bool {
        self.letters >= self.letter_count()
    }

    pub fn is_choosing(&self) -> bool {
        !self.request.speech.options.is_empty() && self.is_on_last_page() && self.is_whole()
    }
}

impl Asker {
    /// The object that must be running for it to go on, unless it no longer waits.
    fn object(self, world: &World) -> Option<Obj> {
        match self {
            Self::Script(question) => question.is_open(world).then(|| world.owner(question.script)),
            Self::Component(me) => (world.holds(me) && world.state(me).is_talking()).then(|| world.owner(me)),
        }
    }

    fn is_same_talker(self, other: Self) -> bool {
        match (self, other) {
            (Self::Script(own), Self::Script(other)) => own.script == other.script,
            _ => self == other,
        }
    }
}

impl Request {
    fn may_be_shown(&self, world: &World, asker: Obj) -> bool {
        let runs = match flow::mode(world) {
            Mode::Paused => self.was_paused || world.runs_while_paused(asker),
            Mode::Dead => world.runs_while_paused(asker),
            _ => true,
        };
        let goes_on_inactive = || matches!(self.asker, Asker::Script(question) if question.runs_while_inactive(world));
        runs && (self.was_inactive || world.is_active(asker) || goes_on_inactive())
    }

    fn is_ready(&self, world: &World) -> bool {
        self.asker.object(world).is_some_and(|asker| self.may_be_shown(world, asker))
    }
}

/// Puts something to the player: at once if the box is free, and else in its turn.
pub(super) fn ask(world: &mut World, asker: Asker, talker: Obj, speech: Speech) {
    let (was_inactive, was_paused) = (!world.is_active(talker), flow::mode(world) == Mode::Paused);
    let mut request = Request { asker, talker, speech, was_inactive, was_paused, is_said: false, is_reminder: false };
    let conversations = world.resource_mut::<Conversations>();
    // Whoever goes straight on keeps the box, so that two conversations are not mixed.
    match conversations.answered.as_ref().filter(|answered| answered.asker.is_same_talker(asker)) {
        Some(Request { speech: before, .. }) => {
            if request.speech.line.is_none() {
                request.speech = Speech { options: request.speech.options, ..before.clone() };
                (request.is_said, request.is_reminder) = (true, true);
            }
            conversations.waiting.push_front(request);
        }
        None if conversations.is_idle() && conversations.answered.is_none() => begin_turn(world, request),
        None => conversations.waiting.push_back(request),
    }
}

/// Ends the turn with the index of the option that was chosen, if it had any.
pub(super) fn answer(world: &mut World, chosen: Option<usize>) {
    let conversations = world.resource_mut::<Conversations>();
    let Some(Turn { request, .. }) = conversations.turn.take() else { return };
    let asker = request.asker;
    conversations.answered = Some(request);
    if chosen.is_some() {
        conversations.recent_choices.rotate_right(1);
        conversations.recent_choices[0] = None;
    }
    match asker {
        Asker::Script(question) => question.answer(world, chosen.map(|index| index as i64).into()),
        Asker::Component(me) => lines::go_on(world, me, chosen),
    }
    world.resource_mut::<Conversations>().answered = None;
    settle(world);
}

/// Takes the box from a talker who has gone or cannot go on, and gives it to the first that can.
pub(super) fn settle(world: &mut World) {
    if let Some(turn) = &world.resource::<Conversations>().turn {
        if turn.request.is_ready(world) {
            let is_gone = !world.resource::<Conversations>().dialogue_box.is_some_and(|it| it.exists(world));
            if is_gone || turn.language != world.language() {
                show_again(world);
            }
            return;
        }
        interrupt(world);
    }
    let waiting = &world.resource::<Conversations>().waiting;
    let is_waiting = |request: &&Request| request.asker.object(world).is_some();
    if !waiting.iter().all(|request| is_waiting(&request)) {
        world.resource_mut::<Conversations>().waiting = waiting.iter().filter(is_waiting).cloned().collect();
    }
    let next = world.resource::<Conversations>().waiting.iter().position(|request| request.is_ready(world));
    match next.and_then(|index| world.resource_mut::<Conversations>().waiting.remove(index)) {
        Some(request) => begin_turn(world, request),
        None => close_box(world),
    }
}

/// Closes the box. If its talker is still there later, as one that goes along to the next scene is, the line comes again.
pub(super) fn interrupt(world: &mut World) {
    if world.resource::<Conversations>().is_idle() {
        return;
    }
    let Conversations { turn, waiting, .. } = world.resource::<Conversations>();
    let requests = turn.iter().map(|turn| &turn.request).chain(waiting);
    let waiting = requests.filter(|request| request.asker.object(world).is_some()).cloned().collect();
    let conversations = world.resource_mut::<Conversations>();
    (conversations.turn, conversations.waiting) = (None, waiting);
    close_box(world);
}

fn close_box(world: &mut World) {
    if let Some(open) = world.resource::<Conversations>().dialogue_box {
        open.close(world);
        let conversations = world.resource_mut::<Conversations>();
        (conversations.dialogue_box, conversations.is_skipping) = (None, false);
        conversations.recent_choices = Default::default();
    }
}

fn begin_turn(world: &mut World, mut request: Request) {
    if let Some(line) = request.speech.line.as_ref().filter(|_| !request.is_said) {
        let (value, object) = (Value::from(as_read(world, line).as_str()), Some(request.talker));
        world.emit_event(Event {
            kind: (&SAID).into(),
            object: object.filter(|it| world.exists(*it)),
            other: None,
            value,
        });
    }
    request.is_said = true;
    let is_instant = request.is_reminder || world.content().project.dialogue.letters_per_second == 0.0;
    let page_index = if request.is_reminder { usize::MAX } else { 0 };
    show(world, request, page_index, if is_instant { f64::MAX } else { 0.0 });
}

/// Builds the box anew, after a change to the project or of language.
pub(super) fn show_again(world: &mut World) {
    let Some(turn) = world.resource::<Conversations>().turn.clone() else { return };
    close_box(world);
    let (page_index, letters) = match turn.is_choosing() {
        true => (usize::MAX, f64::MAX),
        false if turn.language == world.language() => {
            (turn.page_index, if turn.is_whole() { f64::MAX } else { turn.letters })
        }
        // Pages break elsewhere in another language.
        false => (0, 0.0),
    };
    show(world, turn.request, page_index, letters);
}

fn show(world: &mut World, request: Request, page_index: usize, letters: f64) {
    let open = world.resource::<Conversations>().dialogue_box.filter(|open| open.exists(world));
    let dialogue_box = open.or_else(|| DialogueBox::open(world));
    let pages: Arc<[Page]> = dialogue_box.map(|it| it.prepare(world, &request.speech)).unwrap_or_default().into();
    let page_index = page_index.min(pages.len().saturating_sub(1));
    let letters = letters.min(pages.get(page_index).map_or(0, |page| page.letter_count) as f64);
    let turn = Turn { request, pages, page_index, letters, language: world.language().into() };
    world.resource_mut::<Conversations>().dialogue_box = dialogue_box;
    set_turn(world, turn);
    if let Some(dialogue_box) = dialogue_box {
        dialogue_box.arrange(world);
    }
}

/// Keeps a turn, and has the box show how far it has come.
pub(super) fn set_turn(world: &mut World, turn: Turn) {
    if let Some(dialogue_box) = world.resource::<Conversations>().dialogue_box {
        dialogue_box.show(world, turn.page(), turn.letters as usize);
        let options = if turn.is_choosing() { &turn.request.speech.options[..] } else { &[] };
        dialogue_box.offer(world, options, turn.is_whole());
    }
    world.resource_mut::<Conversations>().turn = Some(turn);
}
