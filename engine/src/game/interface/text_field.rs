//! The component that the player types in.

use serde::Serialize;

use super::{
    CHANGED,
    routing::key_holder,
    widget::{call_function, enlist, review_function, store_in, widget},
};
use crate::{
    content::Assets,
    controls::Typed,
    math::Rect,
    settings::Skin,
    world::{Component, Handle, World},
};

widget! {
    /// A line that the player types, after a click on it or `confirm`. Meanwhile the keyboard does nothing else.
    pub struct TextField {
        /// The variable that it shows and sets, which holds a text.
        #[schemars(extend("format" = "variable"))]
        variable: String = String::new(),
        /// What it shows faintly while it is empty.
        #[schemars(extend("translate" = true))]
        hint: String = String::new(),
        /// The most letters that it takes.
        #[schemars(range(min = 1, max = 1000), extend("slider" = [1, 40]))]
        max_length: u32 = 24,
        /// A function to call with `(me, text)` when Enter is pressed, in the nearest script on it or above it.
        function: String = String::new(),
        /// Whether keys and pads reach it, while players stand still. Switch this off for a field of the HUD.
        takes_keys: bool = true,
        /// The height of its text. Unset, it is the theme's.
        #[schemars(range(min = 1, max = 1000), extend("unit" = "px", "slider" = [4, 28], "group" = "Look"))]
        text_size: Option<f64> = None,
        /// How it is painted.
        skin: Skin = Skin::default(),
    }
}

/// A text field in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct TextFieldState {
    /// What has been typed, if it has no variable.
    pub text: String,
    /// While it is typed in: how many letters stand before the caret.
    pub caret: Option<usize>,
}

/// Where in the project's view the field is that the player is typing in, if there is one. The keyboard's keys then
/// belong in [`Input::typed`](crate::Input::typed).
pub fn typing_in(world: &World) -> Option<Rect> {
    let tree = key_holder(world)?;
    let focused = tree.focus.control?;
    world.state(world.enabled::<TextField>(focused)?).caret?;
    Some(tree.rect_in_view(world, tree.index_of(focused)?))
}

impl TextField {
    /// What stands in it.
    pub fn text<'a>(&self, world: &'a World, me: Handle<Self>) -> &'a str {
        let bound = (!self.variable.is_empty()).then(|| world.variable(&self.variable).ok()?.as_str());
        bound.flatten().unwrap_or(&world.state(me).text)
    }

    /// Puts the caret after so many letters, or at the end.
    pub(super) fn begin_typing(&self, world: &mut World, me: Handle<Self>, caret: Option<usize>) {
        world.state_mut(me).caret = caret.or(Some(self.text(world, me).chars().count()));
    }

    /// Takes one letter or editing key.
    pub(super) fn take(&self, world: &mut World, me: Handle<Self>, typed: Typed) {
        let (object, old) = (world.owner(me), self.text(world, me).to_owned());
        let mut letters: Vec<char> = old.chars().collect();
        // A script may have shortened the text.
        let caret = world.state(me).caret.unwrap_or_default().min(letters.len());
        world.state_mut(me).caret = match typed {
            Typed::Letter(letter) if letters.len() < self.max_length as usize && !letter.is_control() => {
                letters.insert(caret, letter);
                Some(caret + 1)
            }
            Typed::Backspace if caret > 0 => {
                letters.remove(caret - 1);
                Some(caret - 1)
            }
            Typed::Delete if caret < letters.len() => {
                letters.remove(caret);
                Some(caret)
            }
            Typed::Letter(_) | Typed::Backspace | Typed::Delete => Some(caret),
            Typed::Left => Some(caret.saturating_sub(1)),
            Typed::Right => Some((caret + 1).min(letters.len())),
            Typed::Home => Some(0),
            Typed::End => Some(letters.len()),
            Typed::Enter | Typed::Escape | Typed::Up | Typed::Down => None,
        };
        let text: String = letters.into_iter().collect();
        if text != old {
            store_in(world, object, &self.variable, text.as_str().into());
            world.state_mut(me).text = if self.variable.is_empty() { text } else { String::new() };
            world.emit(&CHANGED, object, None);
        } else if typed == Typed::Enter {
            call_function(world, object, &self.function, &[text.into()]);
        }
    }
}

impl Component for TextField {
    type State = TextFieldState;
    const NAME: &'static str = "TextField";
    const NAMES_FUNCTIONS: bool = true;

    fn review(&self, assets: &Assets) -> Vec<(String, String)> {
        review_function(assets, "function", &self.function).into_iter().collect()
    }

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        enlist(world, me);
        if !world.is_running(me) {
            world.state_mut(me).caret = None;
        }
    }

    fn updates(&self, _: &TextFieldState) -> bool {
        false
    }
}
