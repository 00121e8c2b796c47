//! A command, and the buttons and menu entries that are made from it.

use egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Response, Ui};
use lucide_icons::Icon;

use super::{EditorWindow, Workspace};
use crate::{view::Tool, widgets};

#[derive(Clone, Copy, Debug)]
enum Action {
    Window(fn(&mut dyn EditorWindow, &Context)),
    Project(fn(&mut Workspace, &Context)),
    UseTool(Tool),
}

/// Something that the user can ask for by name: in a menu, in the palette, with a button or with a shortcut.
#[derive(Clone, Copy, Debug)]
pub struct Command {
    /// Its name, which no other command has.
    pub label: &'static str,
    icon: Icon,
    icon_while_off: Icon,
    tip: &'static str,
    shortcuts: [Option<KeyboardShortcut>; 2],
    action: Action,
    /// A command that has none can also be used while no project is open.
    condition: Option<fn(&Workspace) -> bool>,
    switch: Option<fn(&Workspace) -> bool>,
}

impl PartialEq for Command {
    fn eq(&self, other: &Self) -> bool {
        self.label == other.label
    }
}

impl Command {
    const fn with_action(label: &'static str, icon: Icon, action: Action) -> Self {
        Self { label, icon, icon_while_off: icon, tip: "", shortcuts: [None; 2], action, condition: None, switch: None }
    }

    /// A command on the open project. What it edits is one undo step.
    pub(crate) const fn new(label: &'static str, icon: Icon, action: fn(&mut Workspace, &Context)) -> Self {
        Self::with_action(label, icon, Action::Project(action)).needs_project()
    }

    /// A command on the window, which may have no project.
    pub(crate) const fn on_window(
        label: &'static str,
        icon: Icon,
        action: fn(&mut dyn EditorWindow, &Context),
    ) -> Self {
        Self::with_action(label, icon, Action::Window(action))
    }

    /// The command that takes up a tool.
    pub(crate) const fn for_tool(tool: Tool) -> Self {
        let (label, icon, key, tip) = tool.about();
        Self::with_action(label, icon, Action::UseTool(tool)).needs_project().key(key).tip(tip)
    }

    /// Says what it does, if the name does not.
    pub(crate) const fn tip(self, tip: &'static str) -> Self {
        Self { tip, ..self }
    }

    /// Adds a shortcut. It can have two, and the first is the one shown.
    pub(crate) const fn shortcut(mut self, modifiers: Modifiers, key: Key) -> Self {
        assert!(self.shortcuts[1].is_none(), "a command has at most two shortcuts");
        self.shortcuts[self.shortcuts[0].is_some() as usize] = Some(KeyboardShortcut::new(modifiers, key));
        self
    }

    pub(crate) const fn key(self, key: Key) -> Self {
        self.shortcut(Modifiers::NONE, key)
    }

    pub(crate) const fn ctrl(self, key: Key) -> Self {
        self.shortcut(Modifiers::COMMAND, key)
    }

    pub(crate) const fn ctrl_shift(self, key: Key) -> Self {
        self.shortcut(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
    }

    pub(crate) const fn enabled_if(self, condition: fn(&Workspace) -> bool) -> Self {
        Self { condition: Some(condition), ..self }
    }

    pub(crate) const fn needs_project(self) -> Self {
        self.enabled_if(|_| true)
    }

    /// Makes it a switch, whose button lights up while it is on.
    pub(crate) const fn on_if(self, is_on: fn(&Workspace) -> bool) -> Self {
        Self { switch: Some(is_on), ..self }
    }

    pub(crate) const fn icon_while_off(self, icon_while_off: Icon) -> Self {
        Self { icon_while_off, ..self }
    }

    pub(crate) fn is_enabled(self, workspace: Option<&Workspace>) -> bool {
        self.condition.is_none_or(|condition| workspace.is_some_and(condition))
    }

    pub(crate) fn is_on(self, workspace: &Workspace) -> bool {
        match self.action {
            Action::UseTool(tool) => workspace.tools.tool == tool && workspace.tools.placing.is_none(),
            _ => self.switch.is_some_and(|is_on| is_on(workspace)),
        }
    }

    pub(crate) fn has_shortcut(self, key: Key, modifiers: Modifiers) -> bool {
        self.shortcuts.iter().flatten().any(|keys| keys.logical_key == key && modifiers.matches_exact(keys.modifiers))
    }

    pub(crate) fn shortcut_text(self, ctx: &Context) -> Option<String> {
        self.shortcuts[0].map(|keys| ctx.format_shortcut(&keys))
    }

    /// Does it, if it can be used now.
    pub fn run(self, window: &mut dyn EditorWindow, ctx: &Context) {
        if !self.is_enabled(window.workspace()) {
            return;
        }
        match (self.action, window.workspace_mut()) {
            (Action::Window(action), _) => action(window, ctx),
            (Action::Project(action), Some(workspace)) => as_one_step(workspace, |workspace| action(workspace, ctx)),
            (Action::UseTool(tool), Some(workspace)) => as_one_step(workspace, |workspace| workspace.tools.take(tool)),
            (_, None) => {}
        }
        ctx.request_repaint();
    }

    /// Gives a widget the command's name, shortcut and explanation as its tooltip.
    pub(crate) fn explain(self, response: Response) -> Response {
        let tooltip = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.strong(self.label.trim_end_matches('…'));
                if let Some(shortcut) = self.shortcut_text(ui.ctx()) {
                    ui.weak(shortcut);
                }
            });
            if !self.tip.is_empty() {
                ui.label(self.tip);
            }
        };
        response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip)
    }

    /// A button with its icon, name and shortcut.
    pub(crate) fn labelled_button(self, ui: &Ui) -> Button<'static> {
        Button::new(widgets::with_icon(self.icon, self.label))
            .shortcut_text(self.shortcut_text(ui.ctx()).unwrap_or_default())
    }

    /// Shows it in a menu, and tells whether it was chosen.
    pub(crate) fn menu_entry(self, ui: &mut Ui, is_enabled: bool, is_on: bool) -> bool {
        let response = widgets::named(ui.add_enabled(is_enabled, self.labelled_button(ui).selected(is_on)), self.label);
        if self.tip.is_empty() { response } else { response.on_hover_text(self.tip) }.clicked()
    }
}

fn as_one_step(workspace: &mut Workspace, action: impl FnOnce(&mut Workspace)) {
    workspace.session.end_gesture();
    workspace.session.messages.notice = None;
    action(workspace);
    workspace.session.end_gesture();
}

impl Workspace {
    /// Shows each command as a button with only its icon.
    pub(crate) fn command_buttons(&mut self, ui: &mut Ui, commands: &[Command]) {
        for &command in commands {
            let is_on = command.is_on(self);
            let icon = if is_on { command.icon } else { command.icon_while_off };
            let button = ui.add_enabled_ui(command.is_enabled(Some(self)), |ui| {
                widgets::icon_toggle(ui, icon, command.label, is_on)
            });
            if command.explain(button.inner).clicked() {
                self.run(command);
            }
        }
    }

    /// Shows commands in a context menu.
    pub(crate) fn menu_entries(&mut self, ui: &mut Ui, commands: &[Command]) {
        for &command in commands {
            if command.menu_entry(ui, command.is_enabled(Some(self)), false) {
                self.run(command);
            }
        }
    }
}
