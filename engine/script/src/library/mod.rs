//! All that scripts can call. One declaration gives a function's code, its types, its line in the reference, its
//! completion and its checks, so that none of them can drift from the others.

mod convert;
mod items;
mod lookup;
mod native;
mod reference;
mod signature;

pub use convert::{AnyObj, Parameter, Returned, Suspend};
pub use items::{Item, ItemKind};
pub use signature::{ChangingFunction, NativeFunction};

pub(crate) use lookup::usual_name;
pub(crate) use native::{Body, Changing, Form, Native, Overloads, Role};

use std::{collections::BTreeMap, sync::Arc};

use native::Signature;
use reference::{Entry, Section};

use crate::value::{Kinds, PackedKinds, Text};

/// The steps that a call of the host's counts for, unless it [says otherwise](Library::costs).
const HOST_FUNCTION_STEPS: u32 = 16;
/// The same for a property, or for a function that needs no host.
const PLAIN_STEPS: u32 = 3;

/// The functions, properties and callbacks that scripts are compiled with. A clone is cheap, and can be added to.
///
/// Each is declared by the way that it is written, where `me.hurt(damage)` takes two arguments. A declaration with an
/// empty `doc` joins the line of the reference before it. A later one replaces an earlier one of the same name and
/// types; otherwise the first that takes the arguments is called.
///
/// ```
/// use ledge_script::Library;
///
/// let mut library = Library::default();
/// ledge_script::declare_standard(&mut library);
/// library
///     .section("Dice", "")
///     .function("average(sides)", "What a die gives on average.", |sides: i64| (sides + 1) as f64 / 2.0);
/// assert!(library.reference().contains("average(sides)"));
/// ```
#[derive(Clone, Default)]
pub struct Library(Arc<Declarations>);

#[derive(Clone, Default)]
struct Declarations {
    natives: BTreeMap<Text, Vec<Arc<Native>>>,
    callbacks: Vec<Form>,
    /// The word before the host's variables, and the kind of thing that they are.
    variables: Option<(Text, &'static str)>,
    sections: Vec<Section>,
    /// The section that is being added to.
    section: usize,
    /// The way of writing what was declared last, and its role.
    last: Option<(Form, Role)>,
}

/// Nothing in a browser shows the reference, so its text is left out of the download. What a line joins stays the same.
#[inline(always)]
fn shipped(doc: &'static str) -> &'static str {
    if cfg!(target_family = "wasm") && !doc.is_empty() { " " } else { doc }
}

// Each of these is called some hundred times, once, so their work is kept out of line.
impl Library {
    /// Begins a part of the reference, or goes on with the one of that title.
    #[inline(never)]
    pub fn section(&mut self, title: &'static str, introduction: &'static str) -> &mut Self {
        let Declarations { sections, section, .. } = Arc::make_mut(&mut self.0);
        *section = sections.iter().position(|section| section.title == title).unwrap_or(sections.len());
        match sections.get_mut(*section) {
            Some(known) if known.introduction.is_empty() => known.introduction = introduction,
            Some(_) => {}
            None => sections.push(Section { title, introduction, entries: Vec::new() }),
        }
        self
    }

    /// Adds to the reference only.
    #[inline(never)]
    pub fn describe(&mut self, form: &str, doc: &'static str) -> &mut Self {
        let entries = self.entries();
        match entries.last_mut().filter(|_| doc.is_empty()) {
            Some(entry) => entry.forms.push(Form::new(form)),
            None => entries.push(Entry { forms: vec![Form::new(form)], doc }),
        }
        self
    }

    /// Declares a function, such as `find(name)`, `me.has(type)` or `other.invoke(function, ...)`.
    #[inline(always)]
    pub fn function<S>(&mut self, form: &str, doc: &'static str, function: impl NativeFunction<S>) -> &mut Self {
        self.declare(form, shipped(doc), Role::Function, function.into_signature())
    }

    /// Declares a property, such as `me.name`.
    #[inline(always)]
    pub fn getter<S>(&mut self, form: &str, doc: &'static str, get: impl NativeFunction<S>) -> &mut Self {
        self.declare(form, shipped(doc), Role::Getter, get.into_signature())
    }

    /// Lets the last property be set.
    pub fn setter<S>(&mut self, set: impl NativeFunction<S>) -> &mut Self {
        self.add_setter(set.into_signature())
    }

    /// Declares the last function, getter or setter again for other types.
    pub fn overload<S>(&mut self, function: impl NativeFunction<S>) -> &mut Self {
        self.add_again(None, function.into_signature())
    }

    /// Declares a function whose body is a script, as one that calls a closure or waits in a loop must be.
    /// The body knows its arguments by their names in `form`, and they are of the kinds in `parameters`.
    #[inline(never)]
    pub fn scripted(&mut self, form: &str, doc: &'static str, parameters: &[Kinds], body: &'static str) -> &mut Self {
        self.declare(form, doc, Role::Function, scripted_signature(parameters, body, false))
    }

    /// Declares a function that scripts may define for the host to call, such as `update(me, dt)`.
    #[inline(never)]
    pub fn callback(&mut self, form: &str, doc: &'static str) -> &mut Self {
        let callbacks = &mut Arc::make_mut(&mut self.0).callbacks;
        let callback = Form::new(form);
        callbacks.retain(|known| known.name != callback.name);
        callbacks.push(callback);
        self.describe(form, doc)
    }

    /// Lets scripts write `WORD.NAME` for the [host's variables](crate::Host::variable), which are things of `kind`.
    pub fn variables(&mut self, word: &str, kind: &'static str, doc: &'static str) -> &mut Self {
        Arc::make_mut(&mut self.0).variables = Some((word.into(), kind));
        self.describe(&format!("{word}.NAME ="), doc)
    }

    /// Says that a parameter names a thing of some kind, such as a `"prefab"`, in every form on the last line of the
    /// reference where that has not been said yet. [`Program::calls`](crate::Program::calls) tells the host of each.
    #[inline(never)]
    pub fn names(&mut self, parameter: &str, kind: &'static str) -> &mut Self {
        self.amend_line(&|native| {
            let position = native.form.parameters.iter().position(|name| *name == parameter);
            let is_new = |position: &usize| native.names.iter().all(|(named, _)| named != position);
            native.names.extend(position.filter(is_new).map(|position| (position, kind)));
        })
    }

    /// Says what every form on the last line reads. The host is [told](crate::Host::note_reads) before each call.
    #[inline(never)]
    pub fn reads(&mut self, bits: u32) -> &mut Self {
        self.amend_line(&|native| native.reads |= bits)
    }

    /// Says how many steps every form on the last line counts for. A step should stand for at most 20 ns.
    #[inline(never)]
    pub fn costs(&mut self, steps: u32) -> &mut Self {
        self.amend_line(&|native| native.cost = steps)
    }

    /// Declares a function that changes its first argument where that lies, as `list.push(item)` does.
    #[inline(always)]
    pub fn changing<S>(&mut self, form: &str, doc: &'static str, change: impl ChangingFunction<S>) -> &mut Self {
        self.declare(form, shipped(doc), Role::Function, change.into_signature())
    }

    /// Declares the last function again, for another type of first argument that it changes.
    pub(crate) fn changing_overload<S>(&mut self, change: impl ChangingFunction<S>) -> &mut Self {
        self.add_again(None, change.into_signature())
    }

    /// Lets the last property be set, where that changes the value that has it.
    pub(crate) fn changing_setter<S>(&mut self, set: impl ChangingFunction<S>) -> &mut Self {
        self.add_setter(set.into_signature())
    }

    /// Like [`Self::scripted`], where what the body leaves in its first parameter is written back.
    #[inline(never)]
    pub(crate) fn scripted_changing(
        &mut self,
        form: &str,
        doc: &'static str,
        parameters: &[Kinds],
        body: &'static str,
    ) -> &mut Self {
        self.declare(form, doc, Role::Function, scripted_signature(parameters, body, true))
    }

    /// Declares a function that can also be written as a property, as `list.len` can.
    #[inline(always)]
    pub(crate) fn property<S>(&mut self, form: &str, doc: &'static str, get: impl NativeFunction<S>) -> &mut Self {
        self.declare_property(form, shipped(doc), get.into_signature())
    }

    #[inline(never)]
    fn declare_property(&mut self, form: &str, doc: &'static str, signature: Signature) -> &mut Self {
        self.add(Form::new(form), Role::Getter, signature.clone());
        self.declare(form, doc, Role::Function, signature)
    }

    fn entries(&mut self) -> &mut Vec<Entry> {
        if self.0.sections.is_empty() {
            self.section("Functions", "");
        }
        let declarations = Arc::make_mut(&mut self.0);
        &mut declarations.sections[declarations.section].entries
    }

    #[inline(never)]
    fn declare(&mut self, form: &str, doc: &'static str, role: Role, signature: Signature) -> &mut Self {
        self.describe(form, doc).add(Form::new(form), role, signature)
    }

    #[inline(never)]
    fn add_setter(&mut self, signature: Signature) -> &mut Self {
        if let Some(form) = self.entries().last_mut().and_then(|entry| entry.forms.last_mut()) {
            form.written.push_str(" =");
        }
        self.add_again(Some(Role::Setter), signature)
    }

    #[inline(never)]
    fn add_again(&mut self, new_role: Option<Role>, signature: Signature) -> &mut Self {
        let (form, role) = self.0.last.clone().expect("a function or a getter is declared first");
        self.add(form, new_role.unwrap_or(role), signature)
    }

    fn add(&mut self, form: Form, role: Role, signature: Signature) -> &mut Self {
        let written = form.parameters.len() + usize::from(role == Role::Setter);
        assert_eq!(written, signature.parameters.len(), "{} has other parameters than its function", form.written);
        let declarations = Arc::make_mut(&mut self.0);
        declarations.last = Some((form.clone(), role));
        let cost = if signature.uses_host && role == Role::Function { HOST_FUNCTION_STEPS } else { PLAIN_STEPS };
        let natives = declarations.natives.entry(form.name.clone()).or_default();
        natives.retain(|known| known.role != role || known.signature.parameters != signature.parameters);
        let takes = PackedKinds::of_parameters(&signature.parameters);
        natives.push(Arc::new(Native { form, role, signature, takes, cost, reads: 0, names: Vec::new() }));
        self
    }

    fn amend_line(&mut self, amend: &dyn Fn(&mut Native)) -> &mut Self {
        let forms = self.entries().last().map(|entry| entry.forms.clone()).unwrap_or_default();
        let natives = &mut Arc::make_mut(&mut self.0).natives;
        for form in forms {
            let named = natives.get_mut(&form.name).into_iter().flatten();
            for native in named.filter(|native| native.form.written == form.written.trim_end_matches(" =")) {
                amend(Arc::make_mut(native));
            }
        }
        self
    }
}

fn scripted_signature(parameters: &[Kinds], source: &'static str, changes_first: bool) -> Signature {
    let parameters: Vec<_> = parameters.iter().map(|kinds| (*kinds, false)).collect();
    Signature::new(&parameters, Kinds::ANY, Body::Script { source, changes_first })
}
