//! What the interface's components have in common: a box, and for some the focus.

use glam::DVec2;

use super::{Bar, Button, Layout, Panel, Slider, TextField, tree::Interface};
use crate::{
    content::{Assets, ComponentTemplate},
    game::scripting,
    log::Level,
    math::Anchor,
    schema::suggest,
    value::Value,
    world::{Component, Handle, Obj, World},
};

/// In front of levels, and behind the engine's menus.
pub(super) const Z_INDEX: i32 = 100;

/// What a designer sets about an object's box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Sizing {
    /// 0 along an axis on which it fits its contents.
    pub size: DVec2,
    pub anchor: Anchor,
    pub grow: bool,
    pub z_index: i32,
}

/// A component that gives its object a box.
pub(super) trait Widget: Component {
    fn sizing(&self) -> Sizing;
}

/// Declares a [`Widget`]: its own fields, each with its default, and after them those of its box.
macro_rules! widget {
    ($(#[$doc:meta])* pub struct $name:ident { $($(#[$about:meta])* $field:ident: $kind:ty = $default:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(default)]
        pub struct $name {
            $($(#[$about])* pub $field: $kind,)*
            /// Its width and height. With 0 it fits what it holds, or is stretched by the Layout that it is in.
            #[schemars(inner(range(min = 0, max = 100_000)), extend("unit" = "px", "group" = "Box"))]
            pub size: [f64; 2],
            /// The point of its box that sits at the object's position.
            pub anchor: $crate::math::Anchor,
            /// In a Layout, it takes a share of the leftover space. Outside one, it fills the view.
            pub grow: bool,
            /// Higher is drawn in front. Children are always in front of their parent.
            pub z_index: i32,
        }

        impl Default for $name {
            fn default() -> Self {
                Self {
                    $($field: $default,)*
                    size: [0.0; 2],
                    anchor: $crate::math::Anchor::TopLeft,
                    grow: false,
                    z_index: super::widget::Z_INDEX,
                }
            }
        }

        impl super::widget::Widget for $name {
            fn sizing(&self) -> super::widget::Sizing {
                let Self { size, anchor, grow, z_index, .. } = *self;
                super::widget::Sizing { size: size.into(), anchor, grow, z_index }
            }
        }
    };
}

pub(super) use widget;

/// The settings of an object's first enabled component of a type.
pub(super) fn settings_on<C: Component>(world: &World, object: Obj) -> Option<&C> {
    world.enabled(object).map(|handle| world.settings(handle))
}

/// The box of an object that has any widget. Where it has several, the first that sets a field decides it.
pub(super) fn sizing_of(world: &World, object: Obj) -> Option<Sizing> {
    let all = [
        settings_on(world, object).map(Panel::sizing),
        settings_on(world, object).map(Layout::sizing),
        settings_on(world, object).map(Button::sizing),
        settings_on(world, object).map(Bar::sizing),
        settings_on(world, object).map(Slider::sizing),
        settings_on(world, object).map(TextField::sizing),
    ];
    all.into_iter().flatten().reduce(|first, next| Sizing {
        size: DVec2::select(first.size.cmpgt(DVec2::ZERO), first.size, next.size),
        anchor: if first.anchor == Anchor::TopLeft { next.anchor } else { first.anchor },
        grow: first.grow || next.grow,
        z_index: if first.z_index == Z_INDEX { next.z_index } else { first.z_index },
    })
}

/// Whether a component is one of the interface's.
pub fn is_widget(component: &ComponentTemplate) -> bool {
    component.settings::<Panel>().is_some()
        || component.settings::<Layout>().is_some()
        || component.settings::<Button>().is_some()
        || component.settings::<Bar>().is_some()
        || component.settings::<Slider>().is_some()
        || component.settings::<TextField>().is_some()
}

/// Lists a widget's object as one to arrange. It leaves the list when it is found to have no running widget.
pub(super) fn enlist<C: Widget>(world: &mut World, widget: Handle<C>) {
    let object = world.owner(widget);
    if world.is_running(widget) && !world.resource::<Interface>().widgets.contains(&object) {
        world.resource_mut::<Interface>().widgets.insert(object);
    }
}

/// For an object that the player can work: whether keys and pads reach it.
pub(super) fn control_takes_keys(world: &World, object: Obj) -> Option<bool> {
    if let Some(button) = settings_on::<Button>(world, object) {
        return Some(button.takes_keys);
    }
    if let Some(slider) = settings_on::<Slider>(world, object) {
        return Some(slider.takes_keys);
    }
    let field = world.enabled::<TextField>(object)?;
    Some(world.settings(field).takes_keys || world.state(field).caret.is_some())
}

/// Calls a function of the nearest script, on a control's object or above it, that has one of that name. It gets as
/// many of the arguments as it takes.
pub(super) fn call_function(world: &mut World, control: Obj, name: &str, arguments: &[Value]) {
    if name.is_empty() || !world.exists(control) {
        return;
    }
    let lineage: Vec<_> = world.lineage(control).collect();
    if !lineage.into_iter().any(|object| scripting::call_if_defined(world, object, name, arguments)) {
        let text = format!("{:?} calls fn {name}, which no script on it or above it has", world.name(control));
        world.log_once(Level::Error, "interface", text);
    }
}

/// A warning about a field that names a function, if no script has one of that name.
pub(super) fn review_function(assets: &Assets, field: &str, name: &str) -> Option<(String, String)> {
    let known = || assets.programs().flat_map(|program| program.code().functions()).map(|(name, _)| name);
    // A script that does not compile may have any function.
    let is_missing = !name.is_empty() && assets.all_scripts_compile() && known().all(|it| it != name);
    is_missing.then(|| (field.into(), format!("no script has fn {name}{}", suggest(name, known()))))
}

/// The number that a variable holds, if one is named.
pub(super) fn number_in(world: &World, variable: &str) -> Option<f64> {
    (!variable.is_empty()).then(|| world.variable(variable).ok()?.as_number()).flatten()
}

/// Sets the variable that a control is bound to, if it names one.
pub(super) fn store_in(world: &mut World, control: Obj, variable: &str, value: Value) {
    if !variable.is_empty()
        && let Err(error) = world.set_variable(variable, value)
    {
        let text = format!("{:?}: {error}", world.name(control));
        world.log_once(Level::Error, "interface", text);
    }
}
