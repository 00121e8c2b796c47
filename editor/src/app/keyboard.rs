//! Decides whether a key is the game's, a text field's or a shortcut.

use egui::{Context, Event, FocusDirection, ImeEvent, Key, Modifiers};
use glam::DVec2;
use ledge_engine::{
    game::{interface, movement, rumble},
    input::{ActionSet, InputCollector, Pads, Rumble, Typed},
};
use ledge_tools::editing::moving;

use super::{Editor, all_commands};
use crate::{
    commands,
    panels::{self, Panel, dock},
    widgets,
};

const MODIFIER_KEYS: [Key; 6] =
    [Key::ShiftLeft, Key::ShiftRight, Key::ControlLeft, Key::ControlRight, Key::AltLeft, Key::AltRight];

fn game_key(key: Key) -> Option<ledge_engine::input::Key> {
    ledge_engine::input::Key::parse(key.name())
}

/// Whether the keys are free for the viewport: no text is being typed, and no menu is open.
fn viewport_has_keys(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.focused()).is_none_or(|id| id == widgets::viewport_id())
        && !egui::Popup::is_any_open(ctx)
}

/// Whether a key press is the editor's even while a game is played or text is typed.
fn is_always_editors(key: Key, modifiers: Modifiers) -> bool {
    (Key::F1..=Key::F12).contains(&key)
        || modifiers.command && all_commands().any(|command| command.has_shortcut(key, modifiers))
}

/// Gives a text field of the game what an event types. Tells whether that is all that the event is for.
fn type_event(event: &Event, game: &mut InputCollector) -> bool {
    match event {
        Event::Text(text) | Event::Paste(text) | Event::Ime(ImeEvent::Commit(text)) => game.type_text(text),
        Event::Key { key, pressed: true, .. } if let Some(typed) = Typed::key(key.name()) => game.type_one(typed),
        _ => {}
    }
    matches!(event, Event::Paste(_) | Event::Cut)
}

impl Editor {
    /// Hands this frame's keys to the running game, by their place on the keyboard, and hides them from the editor.
    pub(super) fn feed_game(&mut self, ctx: &Context) {
        let Some(play) = self.workspace.as_mut().and_then(|workspace| workspace.session.play.as_mut()) else {
            if let Some(pads) = &mut self.pads {
                pads.rumble(Rumble::default(), &Default::default(), 1);
            }
            return;
        };
        let pads = self.pads.get_or_insert_with(Pads::open);
        pads.poll(&mut play.input);
        let rumble = if play.paused || play.is_rewound() { Rumble::default() } else { rumble::strengths(play.world()) };
        pads.rumble(rumble, &play.input, movement::player_count(play.world()));
        if !self.dialogs.is_empty() || !viewport_has_keys(ctx) {
            return play.input.release_all();
        }
        // In the frame after the viewport gains the focus, egui would still let an arrow key carry it off to a widget.
        ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        let is_watching = play.is_rewound();
        let bindings = play.world().bindings().into_owned();
        let is_bound = |key: Key| game_key(key).is_some_and(|key| bindings.bound_to(key) != ActionSet::default());
        // What is pressed with Ctrl is meant for the editor, unless the game that is being played uses Ctrl itself.
        let game_has_ctrl = !is_watching && [Key::ControlLeft, Key::ControlRight].into_iter().any(is_bound);
        let is_typing = !is_watching && !play.paused && interface::typing_in(play.world()).is_some();
        ctx.input_mut(|input| {
            if is_typing {
                input.events.retain(|event| !type_event(event, &mut play.input));
            }
            let held_modifiers = MODIFIER_KEYS.map(|key| input.keys_down.contains(&key).then_some(key));
            let mut send = |key: Key, is_down: bool| game_key(key).map(|key| play.input.key(key, is_down));
            if is_watching {
                // A modifier may be the start of a shortcut, so it never takes over from a recording by itself.
                MODIFIER_KEYS.into_iter().for_each(|key| _ = send(key, false));
            }
            input.events.retain(|event| match event {
                Event::Key { key, pressed: true, modifiers, .. } if is_always_editors(*key, *modifiers) => true,
                Event::Key { pressed: true, modifiers, .. } if modifiers.command && !game_has_ctrl => false,
                Event::Key { key, physical_key, pressed: true, .. } if is_watching => {
                    let key = physical_key.unwrap_or(*key);
                    if is_bound(key) && !MODIFIER_KEYS.contains(&key) {
                        held_modifiers.into_iter().flatten().chain([key]).for_each(|key| _ = send(key, true));
                    }
                    false
                }
                Event::Key { key, physical_key, pressed, .. } => {
                    send(physical_key.unwrap_or(*key), *pressed);
                    false
                }
                _ => true,
            });
            if input.events.contains(&Event::WindowFocused(false)) {
                play.input.release_all();
            }
        });
    }

    pub(super) fn run_shortcuts(&mut self, ctx: &Context) {
        if !self.dialogs.is_empty() {
            return;
        }
        let is_free = viewport_has_keys(ctx);
        // A key must not move or delete something that cannot be seen.
        let sees_level = is_free && dock::is_visible(&self.preferences.dock, Panel::Scene);
        let sees_assets = is_free && dock::is_visible(&self.preferences.dock, Panel::Assets);
        for event in ctx.input(|input| input.events.clone()) {
            if let (Event::Key { key, pressed: true, modifiers, .. }, Some(workspace)) = (&event, &mut self.workspace)
                && sees_assets
                && panels::assets_take_key(workspace, *key, *modifiers)
            {
                continue;
            }
            match event {
                Event::Copy if is_free => commands::COPY.run(self, ctx),
                Event::Cut if sees_level => commands::CUT.run(self, ctx),
                Event::Paste(text) if sees_level => {
                    if let Some(workspace) = &mut self.workspace {
                        commands::paste(workspace, &text);
                    }
                }
                Event::Key { key, pressed: true, modifiers, repeat, .. } => {
                    let Some(command) = all_commands().find(|command| command.has_shortcut(key, modifiers)) else {
                        if sees_level {
                            self.nudge(key, modifiers);
                        }
                        continue;
                    };
                    // A text field has its own undo and selection, and the clipboard's keys arrive as events.
                    let is_texts =
                        [commands::UNDO, commands::REDO, commands::SELECT_ALL, commands::DUPLICATE].contains(&command);
                    let is_ours = sees_level || is_always_editors(key, modifiers) && (is_free || !is_texts);
                    let repeats = [commands::UNDO, commands::REDO].contains(&command)
                        || [Key::F7, Key::F10, Key::F11].contains(&key);
                    if is_ours
                        && (repeats || !repeat)
                        && ![commands::CUT, commands::COPY, commands::PASTE].contains(&command)
                    {
                        // Saving leaves the keyboard focus in the script.
                        let saves_code = command == commands::SAVE
                            && self.workspace.as_mut().is_some_and(|open| panels::is_typing_code(ctx, open));
                        match self.workspace.as_mut().filter(|_| ctx.text_edit_focused()) {
                            Some(workspace) if saves_code => workspace.run(command),
                            // After the panels, so that a number which is being typed has been taken.
                            Some(workspace) => {
                                ctx.memory_mut(|memory| memory.stop_text_input());
                                workspace.run(command);
                            }
                            None => command.run(self, ctx),
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn nudge(&mut self, key: Key, modifiers: Modifiers) {
        let ways = [
            (Key::ArrowLeft, DVec2::NEG_X),
            (Key::ArrowRight, DVec2::X),
            (Key::ArrowUp, DVec2::NEG_Y),
            (Key::ArrowDown, DVec2::Y),
        ];
        if let Some(((_, way), workspace)) =
            ways.into_iter().find(|(arrow, _)| *arrow == key).zip(self.workspace.as_mut())
        {
            let step = if modifiers.shift { workspace.session.tile_side() } else { 1.0 };
            moving::nudge(&mut workspace.session, way * step);
        }
    }
}
