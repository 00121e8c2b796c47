//! Functions for any value.

use crate::{
    host::Context,
    library::Library,
    value::{Function, Text, Value},
};

pub(super) fn declare(library: &mut Library) {
    library
        .section("Any value", "")
        .function("assert(condition, text)", "An error with that text, unless the condition is true.", |cx: &mut Context, holds: bool, text: &Value| {
                if holds { Ok(()) } else { Err(cx.to_text(text).map_or_else(Into::into, |text| crate::Error::from(&*text))) }
            })
        .function("assert(condition)", "", |holds: bool| holds.then_some(()).ok_or("an assertion does not hold"))
        .function(
            "type_of(value)",
            "`\"i64\"`, `\"f64\"`, `\"bool\"`, `\"string\"`, `\"char\"`, `\"array\"`, `\"map\"`, `\"Vec2\"`, `\"Object\"`, `\"Fn\"`, `\"range\"` or `\"()\"`.",
            Value::type_name,
        )
        .function("value.to_string()", "As `print` shows it, or as it is shown in a list.", |cx: &mut Context, value: &Value| cx.to_text(value).map(Value::Text))
        .function("value.to_debug()", "", |cx: &mut Context, value: &Value| cx.to_debug_text(value).map(Value::Text))
        .changing("take(variable)", "Gives its value, and leaves `()`.", |_: &mut Context, value: &mut Value| value.take())
        .describe("Fn(name)", "The script's function of that name as a value, which its bare name also is; and calling such a value or a closure.")
        .describe("function.call(...)", "")
        .property("function.name()", "Its name, and whether it is a closure.", |function: &Function| {
            function.data().name.clone()
        })
        .property("function.is_anonymous()", "", |function: &Function| function.name().is_none())
        .function("is_def_fn(name, parameters)", "Whether the script has such a function.", |cx: &mut Context, name: &Text, count: i64| {
                cx.meter.spend(cx.source.functions.len() / 4);
                let file = cx.source.function_at(cx.position).file.unwrap_or(0);
                cx.source.named_in(file).any(|(_, it)| it.name == *name && i64::from(it.parameters) == count)
            });
}
