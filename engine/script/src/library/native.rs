//! One declared function, getter or setter, and choosing among those of one name.

use std::{iter, sync::Arc};

use crate::{
    error::{Advice, Error, ErrorKind},
    host::Context,
    value::{Kinds, PackedKinds, Text, Value},
};

type Reading = dyn Fn(&mut Context, &Value, &[Value]) -> Result<Value, Error> + Send + Sync;
pub(crate) type Changing = dyn Fn(&mut Context, &mut Value, &[Value]) -> Result<Value, Error> + Send + Sync;

/// The code of a native function. The Rust ones get their first argument, and the rest.
#[derive(Clone)]
pub(crate) enum Body {
    Reading(Arc<Reading>),
    Changing(Arc<Changing>),
    /// Written as a script, because it calls functions or waits in a loop, and only the machine's own frames can be
    /// suspended.
    Script {
        source: &'static str,
        changes_first: bool,
    },
}

/// What the Rust types of a function say about it.
#[derive(Clone)]
pub struct Signature {
    pub(crate) parameters: Vec<Kinds>,
    /// Whether any number of arguments may follow.
    pub(crate) takes_more: bool,
    pub(crate) gives: Kinds,
    pub(crate) uses_host: bool,
    pub(crate) body: Body,
}

impl Signature {
    /// Each parameter is its kinds, and whether it takes all further arguments.
    #[inline(never)]
    pub(super) fn new(parameters: &[(Kinds, bool)], gives: Kinds, body: Body) -> Self {
        Self {
            parameters: parameters.iter().filter(|(_, is_rest)| !is_rest).map(|(kinds, _)| *kinds).collect(),
            takes_more: parameters.iter().any(|(_, is_rest)| *is_rest),
            gives,
            uses_host: false,
            body,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Function,
    Getter,
    Setter,
}

/// A way of writing something, such as `me.play(clip)` or `me.name`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Form {
    pub written: String,
    pub name: Text,
    /// With what stands before the dot as the first.
    pub parameters: Vec<Text>,
}

impl Form {
    pub fn new(written: &str) -> Self {
        let plain = written.trim_end_matches(" =");
        let (head, inside) = plain.split_once('(').unwrap_or((plain, ""));
        let (receiver, name) = head.rsplit_once('.').unwrap_or(("", head));
        let parameters = iter::once(receiver).chain(inside.trim_end_matches(')').split(',')).map(str::trim);
        let parameters = parameters.filter(|parameter| !matches!(*parameter, "" | "...")).map(Text::from).collect();
        Self { written: written.into(), name: name.into(), parameters }
    }
}

#[derive(Clone)]
pub(crate) struct Native {
    pub form: Form,
    pub role: Role,
    pub signature: Signature,
    /// The signature's first parameters.
    pub takes: PackedKinds,
    /// The steps that a call counts for.
    pub cost: u32,
    pub reads: u32,
    /// The parameters that name something, by their positions, with the kind of thing.
    pub names: Vec<(usize, &'static str)>,
}

impl Native {
    pub fn takes_count(&self, count: usize) -> bool {
        let fixed = self.signature.parameters.len();
        count == fixed || count > fixed && self.signature.takes_more
    }

    pub fn changes_first(&self) -> bool {
        matches!(self.signature.body, Body::Changing(_) | Body::Script { changes_first: true, .. })
    }

    /// Whether its first argument may be of one of these kinds.
    pub fn applies_to(&self, kinds: Kinds) -> bool {
        self.signature.parameters.first().is_some_and(|first| first.overlaps(kinds))
    }

    /// Counts the steps of a call that is about to be made, and tells the host what it reads.
    #[inline(always)]
    pub fn count_call(&self, cx: &mut Context) {
        cx.meter.spend(self.cost as usize);
        if self.reads != 0
            && let Some(host) = &mut cx.host
        {
            host.note_reads(self.reads);
        }
    }

    fn takes_exactly(&self, first: &Value, rest: &[Value]) -> bool {
        let [first_kinds, rest_kinds @ ..] = &self.signature.parameters[..] else { return true };
        first_kinds.overlaps(first.kind()) && iter::zip(rest_kinds, rest).all(|(kinds, it)| kinds.overlaps(it.kind()))
    }

    /// The position of the first argument that it cannot take, even as a whole number.
    fn refuses(&self, first: &Value, rest: &[Value]) -> Option<usize> {
        let takes = |kinds: &Kinds, value: &Value| {
            kinds.overlaps(value.kind()) || kinds.overlaps(Kinds::INT) && value.as_whole().is_some()
        };
        iter::zip(&self.signature.parameters, iter::once(first).chain(rest)).position(|(kinds, it)| !takes(kinds, it))
    }
}

/// The natives of one name that take one number of arguments, in the order of their declarations.
#[derive(Clone, Default)]
pub(crate) struct Overloads(pub Box<[Arc<Native>]>);

impl Overloads {
    /// The first that takes the arguments as they are, or else the first that takes a decimal as a whole number.
    #[inline(always)]
    pub fn choose(&self, first: &Value, rest: &[Value]) -> Option<(usize, &Native)> {
        let given = PackedKinds::of_arguments(first, rest);
        let exact = given.and_then(|given| self.0.iter().position(|native| native.takes.includes(given)));
        let index = exact.or_else(|| self.search(first, rest))?;
        Some((index, &self.0[index]))
    }

    #[inline(never)]
    fn search(&self, first: &Value, rest: &[Value]) -> Option<usize> {
        let exact = self.0.iter().position(|native| native.takes_exactly(first, rest));
        exact.or_else(|| self.0.iter().position(|native| native.refuses(first, rest).is_none()))
    }

    /// Why none takes the arguments, going by those that come nearest.
    #[cold]
    pub fn refusal(&self, first: &Value, rest: &[Value]) -> Option<Error> {
        let refusals = || self.0.iter().filter_map(|native| Some((native.refuses(first, rest)?, native)));
        let position = refusals().map(|(position, _)| position).max()?;
        let nearest = || refusals().filter(|(at, _)| *at == position).map(|(_, native)| native);
        let expected = nearest().fold(Kinds::NONE, |kinds, native| kinds | native.signature.parameters[position]);
        let found = position.checked_sub(1).map_or(first, |index| &rest[index]);
        let Form { written, parameters, .. } = &nearest().next()?.form;
        let parameter = match parameters.get(position) {
            Some(name) if written.contains('(') => format!("`{name}` in {written}"),
            _ => written.clone(),
        };
        let advice = Advice::on(expected, found);
        Some(ErrorKind::Argument { parameter, expected, found: found.describe(), advice }.into())
    }
}
