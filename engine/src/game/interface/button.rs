//! The component that the player presses.

use super::{
    PRESSED,
    lists::{item_index, item_of},
    tree::{Content, Interface},
    widget::{call_function, enlist, review_function, widget},
};
use crate::{
    color::Color,
    content::Assets,
    game::flow,
    math::Rect,
    settings::{MenuAction, Skin},
    typography::markup::plain_text,
    value::Value,
    world::{Component, Handle, Obj, Reads, World},
};

widget! {
    /// A button for keys, pads, the mouse and touch. What is not set here comes from the project's `theme`. With a
    /// Layout beside it, it holds its children, such as an icon and a Text.
    pub struct Button {
        /// What it says. It shows variables as a Text does, and in a list `{item}` or `{item.name}`.
        #[schemars(extend("translate" = true))]
        text: String = "Button".into(),
        /// What it says at its far end, such as a price.
        #[schemars(extend("translate" = true))]
        detail: String = String::new(),
        /// A function to call when it is pressed, in the nearest script on it or above it. That takes `(me)`, and in a
        /// list also `(me, item)` or `(me, item, index)`.
        function: String = String::new(),
        /// What a menu's button with this action does.
        action: Option<MenuAction> = None,
        /// Where `new_game`, `slots` and `scene` lead. Empty is the start scene.
        #[schemars(extend("format" = "scene"))]
        scene: String = String::new(),
        /// An object to activate, such as another page.
        #[schemars(extend("format" = "object"))]
        shows: String = String::new(),
        /// An object to deactivate, such as the panel that it is in.
        #[schemars(extend("format" = "object"))]
        hides: String = String::new(),
        /// Whether keys and pads control it, while players stand still. Switch this off for a button of the HUD.
        #[schemars(extend("group" = "Input"))]
        takes_keys: bool = true,
        /// An action that presses it wherever the focus is, such as `pause` for a button that closes a panel.
        #[schemars(extend("format" = "action"))]
        shortcut: String = String::new(),
        /// It is faint, and cannot be pressed. So is one in a list whose item has `disabled: true`.
        disabled: bool = false,
        /// A function to call in the same way when it gets the focus.
        focus_function: String = String::new(),
        /// The height of its text.
        #[schemars(range(min = 1, max = 1000), extend("unit" = "px", "slider" = [4, 28], "group" = "Look"))]
        text_size: Option<f64> = None,
        /// The colour of its text.
        text_color: Option<Color> = None,
        /// The same while it has the focus.
        focused_text_color: Option<Color> = None,
        /// How it is painted.
        skin: Skin = Skin::default(),
        /// The same while it has the focus.
        focused_skin: Skin = Skin::default(),
    }
}

/// A button as it is shown.
#[derive(Clone, Debug)]
pub struct ShownButton {
    /// Its object.
    pub object: Obj,
    /// What it says.
    pub label: String,
    /// What it says at its far end.
    pub value: String,
    /// Where it is in the project's view.
    pub rect: Rect,
    /// Whether it is lit.
    pub is_chosen: bool,
}

/// The buttons that can be pressed now: those that are in view, and neither paused nor covered.
pub fn buttons(world: &World) -> Vec<ShownButton> {
    let mut buttons = Vec::new();
    for tree in world.resource::<Interface>().trees.iter().filter(|tree| flow::keeps_running(world, tree.root)) {
        if tree.covers_game(world) {
            buttons.clear();
        }
        for index in tree.controls(world).filter(|index| tree.is_in_view(world, *index)) {
            let node = &tree.nodes[index];
            if let Content::Label { text, detail, .. } = &node.content {
                let (object, label, value) = (node.object, plain_text(text), plain_text(detail));
                let (rect, is_chosen) = (tree.rect_in_view(world, index), tree.is_lit(world, object));
                buttons.push(ShownButton { object, label, value, rect, is_chosen });
            }
        }
    }
    buttons
}

/// What a button with a menu's action says at its far end: the setting that it changes, if any.
pub fn setting_of(world: &World, action: MenuAction) -> String {
    let options = world.options();
    match action.volume_group() {
        Some(group) => format!("< {:.0}% >", 100.0 * options.volume(group)),
        None if action == MenuAction::Language => format!("< {} >", world.content().language_name(world.language())),
        None if action != MenuAction::FullScreen => String::new(),
        None => world.translate(if options.full_screen { "On" } else { "Off" }).into(),
    }
}

impl Button {
    /// Whether the button of this object cannot be pressed.
    pub(super) fn is_disabled(&self, world: &World, object: Obj) -> bool {
        let of_item = || item_of(world, object)?.as_map()?.get("disabled");
        let has_nothing_to_continue = self.action == Some(MenuAction::Continue) && !world.can_continue();
        self.disabled || has_nothing_to_continue || matches!(of_item(), Some(Value::Bool(true)))
    }

    /// Does what it is for. Menus hear of the event, and carry out its `action`.
    pub(super) fn press(&self, world: &mut World, object: Obj) {
        world.emit(&PRESSED, object, None);
        for (id, is_on) in [(&self.hides, false), (&self.shows, true)] {
            if let Some(target) = world.find_id(id) {
                world.set_active(target, is_on);
            }
        }
        call_with_item(world, object, &self.function);
    }
}

/// Calls one of a button's functions with the item that it shows, and that item's index.
pub(super) fn call_with_item(world: &mut World, button: Obj, function: &str) {
    let item = item_of(world, button).cloned().unwrap_or_default();
    let index = item_index(world, button).map(|index| index as i64);
    call_function(world, button, function, &[item, index.into()]);
}

impl Component for Button {
    type State = ();
    const NAME: &'static str = "Button";
    const NAMES_FUNCTIONS: bool = true;

    fn review(&self, assets: &Assets) -> Vec<(String, String)> {
        let functions = [("function", &self.function), ("focus_function", &self.focus_function)];
        functions.into_iter().filter_map(|(field, name)| review_function(assets, field, name)).collect()
    }

    fn leads_to(&self, _: &Assets) -> Vec<String> {
        let starts_game = matches!(self.action, Some(MenuAction::NewGame | MenuAction::Slots));
        starts_game.then(|| self.scene.clone()).into_iter().collect()
    }

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        enlist(world, me);
    }

    fn updates(&self, (): &()) -> bool {
        false
    }

    /// A click may do anything. In the engine's own interface, the keys can do all that the pointer can.
    fn reads(&self, world: &World, me: Handle<Self>, reads: &mut Reads) {
        reads.unknown |= !world.is_generated(world.owner(me));
    }
}
