//! Turns a Rust closure into a native function, whatever its parameters.

use std::{slice, sync::Arc};

use super::{
    convert::{Parameter, Returned},
    native::{Body, Signature},
};
use crate::{
    error::Error,
    host::{Context, Host},
    limits::{ITEM_BYTES, check_items},
    value::{Kinds, Map, Text, Value},
};

/// A Rust function or closure that scripts can call.
///
/// It takes up to six [`Parameter`]s and gives something [`Returned`]. Before them it may take `&mut` its [`Host`], or
/// `&mut` [`Context`]. `Shape` only tells these cases apart, and is inferred.
pub trait NativeFunction<Shape> {
    #[doc(hidden)]
    fn into_signature(self) -> Signature;
}

/// A function that takes `&mut` [`Context`], then `&mut` the argument that it changes, and then its [`Parameter`]s.
/// That argument is a `Vec<Value>`, a [`Map`], a [`Text`], a vector, a whole number, a character or any [`Value`].
pub trait ChangingFunction<Shape> {
    #[doc(hidden)]
    fn into_signature(self) -> Signature;
}

/// A type of first argument that a function can change.
pub trait Changed {
    const KINDS: Kinds;

    fn change<R>(
        value: &mut Value,
        cx: &mut Context,
        work: impl FnOnce(&mut Context, &mut Self) -> R,
    ) -> Result<R, Error>;
}

macro_rules! changed {
    ($($type:ty, $kinds:expr, $pattern:pat => $inner:ident;)*) => {$(
        impl Changed for $type {
            const KINDS: Kinds = $kinds;

            #[inline]
            #[allow(irrefutable_let_patterns)]
            fn change<R>(
                value: &mut Value,
                cx: &mut Context,
                work: impl FnOnce(&mut Context, &mut Self) -> R,
            ) -> Result<R, Error> {
                if let $pattern = value { Ok(work(cx, $inner)) } else { Err(mismatch()) }
            }
        }
    )*};
}

changed! {
    Value, Kinds::ANY, inner => inner;
    i64, Kinds::INT, Value::Int(inner) => inner;
    char, Kinds::CHAR, Value::Char(inner) => inner;
    glam::DVec2, Kinds::VECTOR, Value::Vector(inner) => inner;
    Text, Kinds::TEXT, Value::Text(inner) => inner;
    Map, Kinds::MAP, Value::Map(inner) => inner;
}

impl Changed for Vec<Value> {
    const KINDS: Kinds = Kinds::LIST;

    #[inline]
    fn change<R>(
        value: &mut Value,
        cx: &mut Context,
        work: impl FnOnce(&mut Context, &mut Self) -> R,
    ) -> Result<R, Error> {
        let Value::List(list) = value else { return Err(mismatch()) };
        let items = list.write(&mut cx.meter);
        let before = items.len();
        let result = work(cx, items);
        cx.meter.allocate(items.len().saturating_sub(before) * ITEM_BYTES);
        // Memory is counted by the items that are left.
        if items.capacity() > 64 && items.len() < items.capacity() / 4 {
            items.shrink_to(2 * items.len());
        }
        check_items(items.len())?;
        Ok(result)
    }
}

/// The machine has matched the arguments' kinds before it calls, so only a wrong [`Parameter`] can lead here.
#[cold]
fn mismatch() -> Error {
    "a function was given an argument of a kind that it does not take".into()
}

/// Hands out the arguments in turn. The first lies apart, since it is borrowed from its variable.
struct Arguments<'a> {
    next: &'a [Value],
    later: &'a [Value],
}

impl<'a> Arguments<'a> {
    #[inline(always)]
    fn new(first: &'a Value, rest: &'a [Value]) -> Self {
        Self { next: slice::from_ref(first), later: rest }
    }

    #[inline(always)]
    fn take<P: Parameter>(&mut self) -> Result<P::Borrowed<'a>, Error> {
        let converted = P::from_arguments(self.next).ok_or_else(mismatch);
        self.next = self.later;
        self.later = self.later.get(1..).unwrap_or_default();
        converted
    }

    #[inline(always)]
    fn take_checked<P: Parameter>(&mut self, host: &mut impl Host) -> Result<P::Borrowed<'a>, Error> {
        if P::CHECKS_OBJECT
            && let [Value::Object(object), ..] = self.next
        {
            host.use_object(*object)?;
        }
        self.take::<P>()
    }

    #[inline(always)]
    fn take_in<P: Parameter>(&mut self, cx: &mut Context) -> Result<P::Borrowed<'a>, Error> {
        if P::CHECKS_OBJECT
            && let [Value::Object(object), ..] = self.next
        {
            cx.any_host()?.use_object(*object)?;
        }
        self.take::<P>()
    }
}

#[doc(hidden)]
pub struct Pure;
#[doc(hidden)]
pub struct WithHost;
#[doc(hidden)]
pub struct WithContext;

fn reading(call: impl Fn(&mut Context, &Value, &[Value]) -> Result<Value, Error> + Send + Sync + 'static) -> Body {
    Body::Reading(Arc::new(call))
}

// The first bound on `F` lets the compiler infer the parameters' types, and the second lets them borrow.
macro_rules! native_functions {
    ($($P:ident $p:ident),*) => {
        #[allow(unused_mut, unused_variables)]
        impl<F, R: Returned, $($P: Parameter),*> NativeFunction<(Pure, R, $($P),*)> for F
        where
            F: Fn($($P),*) -> R + for<'a> Fn($($P::Borrowed<'a>),*) -> R + Send + Sync + 'static,
        {
            fn into_signature(self) -> Signature {
                fn call<R, $($P),*>(function: impl Fn($($P),*) -> R, ($($p,)*): ($($P,)*)) -> R {
                    function($($p),*)
                }
                let body = reading(move |cx, first, rest| {
                    let mut arguments = Arguments::new(first, rest);
                    $(let $p = arguments.take_in::<$P>(cx)?;)*
                    call::<R, $($P::Borrowed<'_>),*>(&self, ($($p,)*)).into_value(&mut cx.meter)
                });
                Signature::new(&[$(($P::KINDS, $P::IS_REST)),*], R::KINDS, body)
            }
        }

        #[allow(unused_mut, unused_variables)]
        impl<F, H: Host, R: Returned, $($P: Parameter),*> NativeFunction<(WithHost, H, R, $($P),*)> for F
        where
            F: Fn(&mut H, $($P),*) -> R + for<'a> Fn(&mut H, $($P::Borrowed<'a>),*) -> R + Send + Sync + 'static,
        {
            fn into_signature(self) -> Signature {
                fn call<H, R, $($P),*>(function: impl Fn(&mut H, $($P),*) -> R, host: &mut H, ($($p,)*): ($($P,)*)) -> R {
                    function(host, $($p),*)
                }
                let body = reading(move |cx, first, rest| {
                    let host = cx.host::<H>()?;
                    let mut arguments = Arguments::new(first, rest);
                    $(let $p = arguments.take_checked::<$P>(host)?;)*
                    call::<H, R, $($P::Borrowed<'_>),*>(&self, host, ($($p,)*)).into_value(&mut cx.meter)
                });
                Signature { uses_host: true, ..Signature::new(&[$(($P::KINDS, $P::IS_REST)),*], R::KINDS, body) }
            }
        }

        #[allow(unused_mut, unused_variables)]
        impl<F, R: Returned, $($P: Parameter),*> NativeFunction<(WithContext, R, $($P),*)> for F
        where
            F: Fn(&mut Context, $($P),*) -> R + for<'a> Fn(&mut Context, $($P::Borrowed<'a>),*) -> R,
            F: Send + Sync + 'static,
        {
            fn into_signature(self) -> Signature {
                fn call<R, $($P),*>(function: impl Fn(&mut Context, $($P),*) -> R, cx: &mut Context, ($($p,)*): ($($P,)*)) -> R {
                    function(cx, $($p),*)
                }
                let body = reading(move |cx, first, rest| {
                    let mut arguments = Arguments::new(first, rest);
                    $(let $p = arguments.take_in::<$P>(cx)?;)*
                    call::<R, $($P::Borrowed<'_>),*>(&self, cx, ($($p,)*)).into_value(&mut cx.meter)
                });
                Signature::new(&[$(($P::KINDS, $P::IS_REST)),*], R::KINDS, body)
            }
        }

        #[allow(unused_mut, unused_variables)]
        impl<F, C: Changed, R: Returned, $($P: Parameter),*> ChangingFunction<(C, R, $($P),*)> for F
        where
            F: Fn(&mut Context, &mut C, $($P),*) -> R + for<'a> Fn(&mut Context, &mut C, $($P::Borrowed<'a>),*) -> R,
            F: Send + Sync + 'static,
        {
            fn into_signature(self) -> Signature {
                fn call<C, R, $($P),*>(
                    function: impl Fn(&mut Context, &mut C, $($P),*) -> R,
                    cx: &mut Context,
                    changed: &mut C,
                    ($($p,)*): ($($P,)*),
                ) -> R {
                    function(cx, changed, $($p),*)
                }
                let body = Body::Changing(Arc::new(move |cx, first, rest| {
                    let mut arguments = Arguments { next: rest, later: rest.get(1..).unwrap_or_default() };
                    $(let $p = arguments.take::<$P>()?;)*
                    let work = |cx: &mut Context, changed: &mut C| {
                        call::<C, R, $($P::Borrowed<'_>),*>(&self, cx, changed, ($($p,)*))
                    };
                    C::change(first, cx, work)?.into_value(&mut cx.meter)
                }));
                Signature::new(&[(C::KINDS, false), $(($P::KINDS, false)),*], R::KINDS, body)
            }
        }
    };
}

native_functions!();
native_functions!(P1 p1);
native_functions!(P1 p1, P2 p2);
native_functions!(P1 p1, P2 p2, P3 p3);
native_functions!(P1 p1, P2 p2, P3 p3, P4 p4);
native_functions!(P1 p1, P2 p2, P3 p3, P4 p4, P5 p5);
native_functions!(P1 p1, P2 p2, P3 p3, P4 p4, P5 p5, P6 p6);
