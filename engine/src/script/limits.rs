//! What keeps a script from hanging the game, filling the memory or reaching outside.

use rhai::{Engine, EvalAltResult, EvalContext, ImmutableString, Position};

use super::{Answer, data::is_deeper_than};

const LONGEST_TEXT: usize = 1 << 20;

/// The deepest that a value may be nested even for a moment. Copying and dropping one both recurse.
const DEEPEST_VALUE: usize = 256;

/// Gives an interpreter the limits that every script runs under.
pub fn limit(engine: &mut Engine) {
    engine
        .set_max_operations(1_000_000)
        .set_max_string_size(LONGEST_TEXT)
        .set_max_array_size(100_000)
        .set_max_map_size(100_000);
    // Rhai's own defaults for these differ between debug and release builds.
    engine.set_max_call_levels(48).set_max_expr_depths(64, 64);
    // `**` calls the platform's `powf`, whose last bit differs between systems. Scripts have `pow`.
    engine.disable_symbol("**").disable_symbol("**=").disable_symbol("eval");
    // What is curried into a function counts towards no limit.
    engine.disable_symbol("curry");
    let no_sleep = || -> Answer { Err("a script cannot sleep; use `me.after`".into()) };
    engine.register_fn("sleep", move |_: i64| no_sleep()).register_fn("sleep", move |_: f64| no_sleep());
    // Rhai's own measures the result only once it has made it.
    engine.register_fn("replace", replace);
    engine.register_fn("replace", |text: &mut ImmutableString, old: char, new: &str| {
        replace(text, &old.to_string(), new)
    });
}

fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Answer {
    if text.matches(old).count().saturating_mul(new.len()) > LONGEST_TEXT {
        return Err(EvalAltResult::ErrorDataTooLarge("Length of string".into(), Position::NONE).into());
    }
    *text = text.replace(old, new).into();
    Ok(())
}

/// Now and then, as a script reads a variable, looks whether it is building something too deep.
#[inline]
pub(super) fn watch_nesting(context: &mut EvalContext) -> Answer {
    // A look takes as long as the values are large, so the call's tag keeps the round that has had one.
    let round = (context.global_runtime_state().num_operations / 1024).cast_signed();
    if round == 0 || std::mem::replace(context.tag_mut(), round.into()).as_int() == Ok(round) {
        return Ok(());
    }
    let mut values = context.scope().iter_raw().map(|(.., value)| value).chain(context.this_ptr());
    match values.any(|value| is_deeper_than(value, DEEPEST_VALUE)) {
        true => Err(format!("a value is nested more than {DEEPEST_VALUE} deep").into()),
        false => Ok(()),
    }
}
