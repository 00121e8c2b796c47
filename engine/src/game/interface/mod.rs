//! Panels, buttons, bars, sliders and text fields, and the layouts that place them.
//!
//! An object with one of these components and all below it form a *tree*. At the end of each tick every tree is
//! described, and laid out again if its description has changed. A tree is drawn as one, each parent behind its children.
//!
//! The engine's own interface is made of the same parts: [`open`] builds it from a built-in prefab or from the
//! project's, [`fill`] and [`set_item`] give it its words, and its owner calls [`operate`] in each tick.

mod arrange;
mod bar;
mod button;
mod describe;
mod drawing;
mod flexbox;
mod focus;
mod layout;
mod lists;
mod operate;
mod overlay;
mod painter;
mod panel;
mod pointer;
mod routing;
mod script_functions;
mod scrolling;
mod slider;
mod text_field;
mod tree;
mod widget;
mod words;

pub use arrange::{arrange, layouts_computed};
pub use bar::Bar;
pub use button::{Button, ShownButton, buttons, setting_of};
pub use describe::given_position;
pub use focus::{focus_item, focused_item, set_focus};
pub use layout::{Align, Direction, Justify, Layout, LayoutState};
pub use lists::{fill, item_index, original, set_item};
pub use operate::{Intent, Outcome, operate};
pub use overlay::{Overlay, open, part};
pub use panel::Panel;
pub use routing::{claims_action, has_keys, is_under_pointer, may_scroll};
pub use slider::{Slider, SliderState, VolumeGroup};
pub use text_field::{TextField, TextFieldState, typing_in};
pub use tree::{box_of, flowed_children, is_flowed, is_part};
pub use widget::is_widget;
pub use words::{is_mirrored, text_width};

pub(crate) use drawing::draw_with;

use crate::world::{EventType, Registry, Stage};

/// A button was pressed.
pub static PRESSED: EventType = EventType::named("pressed");

/// A button, a slider or a text field has got the focus.
pub static FOCUSED: EventType = EventType::named("focused");

/// The player has moved a slider or typed in a text field.
pub static CHANGED: EventType = EventType::named("changed");

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with::<Panel>()
        .with::<Layout>()
        .with::<Button>()
        .with::<Bar>()
        .with::<Slider>()
        .with::<TextField>()
        .with_resource::<tree::Interface>()
        .with_event(&PRESSED)
        .with_event(&FOCUSED)
        .with_event(&CHANGED)
        // Before scripts, so that the press with which one opens a panel is not also taken by it.
        .with_step(Stage::BeforeUpdate, routing::route_input)
        .with_step(Stage::Last, arrange::end_tick)
        .with_step(Stage::SceneBuilt, arrange)
        .with_step(Stage::Edited, arrange::after_edit)
        .with_script_functions(script_functions::declare)
}
