//! Registers each function together with its documentation, so that the reference cannot drift from the code.

use std::{any::Any, fmt::Write};

use rhai::{Engine, RhaiNativeFunc};

/// One line of the reference.
struct Entry {
    /// The ways of writing it, such as `me.play(clip)`.
    forms: Vec<String>,
    doc: &'static str,
}

struct Section {
    title: &'static str,
    introduction: &'static str,
    entries: Vec<Entry>,
}

/// The interpreter, and all that it offers to scripts.
pub(super) struct Api {
    pub engine: Engine,
    sections: Vec<Section>,
    /// What the interpreter calls the function that was registered last.
    last: String,
}

/// The name in a form: `play` in `me.play(clip)`, and `+` in `a + b`.
fn name_in(form: &str) -> &str {
    let head = form.split('(').next().unwrap_or(form);
    match head.split(' ').collect::<Vec<_>>()[..] {
        [_, operator, _] => operator,
        _ if head.starts_with('-') => "-",
        _ => head.rsplit('.').next().unwrap_or(head),
    }
}

impl Api {
    pub fn new(engine: Engine) -> Self {
        Self { engine, sections: Vec::new(), last: String::new() }
    }

    /// Begins a part of the reference.
    pub fn section(&mut self, title: &'static str, introduction: &'static str) -> &mut Self {
        self.sections.push(Section { title, introduction, entries: Vec::new() });
        self
    }

    /// Adds a line to the reference, or with an empty `doc` another form to the last.
    pub fn describe(&mut self, form: &str, doc: &'static str) -> &mut Self {
        let entries = &mut self.sections.last_mut().expect("a section comes first").entries;
        match entries.last_mut().filter(|_| doc.is_empty()) {
            Some(entry) => entry.forms.push(form.into()),
            None => entries.push(Entry { forms: vec![form.into()], doc }),
        }
        self
    }

    /// Registers a function by the way that it is written: `find(name)`, `me.has(type)` or `a + b`.
    pub fn function<A: 'static, const N: usize, const X: bool, R: Any + Clone + Send + Sync, const F: bool>(
        &mut self,
        form: &str,
        doc: &'static str,
        function: impl RhaiNativeFunc<A, N, X, R, F> + Send + Sync + 'static,
    ) -> &mut Self {
        if let Some((head, inside)) = form.split_once('(') {
            let written = usize::from(head.contains('.')) + usize::from(inside != ")") + inside.matches(',').count();
            debug_assert_eq!(written, N, "{form} has other parameters than its function");
        }
        self.last = name_in(form).into();
        self.describe(form, doc).overload(function)
    }

    /// Registers the last function, or setter, for other types. Exact types are found faster than `Dynamic`.
    pub fn overload<A: 'static, const N: usize, const X: bool, R: Any + Clone + Send + Sync, const F: bool>(
        &mut self,
        function: impl RhaiNativeFunc<A, N, X, R, F> + Send + Sync + 'static,
    ) -> &mut Self {
        self.engine.register_fn(&self.last, function);
        self
    }

    /// Registers a property by the way that it is written, such as `me.name`.
    pub fn getter<A: 'static, const X: bool, R: Any + Clone + Send + Sync, const F: bool>(
        &mut self,
        form: &str,
        doc: &'static str,
        get: impl RhaiNativeFunc<A, 1, X, R, F> + Send + Sync + 'static,
    ) -> &mut Self {
        self.last = format!("get${}", name_in(form));
        self.describe(form, doc).overload(get)
    }

    /// Lets the last property be set.
    pub fn setter<A: 'static, const X: bool, R: Any + Clone + Send + Sync, const F: bool>(
        &mut self,
        set: impl RhaiNativeFunc<A, 2, X, R, F> + Send + Sync + 'static,
    ) -> &mut Self {
        self.last.replace_range(..3, "set");
        let entry = self.sections.last_mut().and_then(|section| section.entries.last_mut());
        entry.and_then(|entry| entry.forms.last_mut()).into_iter().for_each(|form| form.push_str(" ="));
        self.overload(set)
    }

    /// Every way of writing something, with its name.
    pub fn forms(&self) -> impl Iterator<Item = (&str, &str)> {
        let forms = self.sections.iter().flat_map(|section| &section.entries).flat_map(|entry| &entry.forms);
        forms.map(|form| (name_in(form.trim_end_matches(" =")), form.as_str()))
    }

    /// What the reference says about a name.
    pub fn meaning(&self, name: &str) -> Option<String> {
        let said = self.sections.iter().flat_map(|section| &section.entries).filter_map(|Entry { forms, doc }| {
            let forms: Vec<_> =
                forms.iter().map(|it| it.trim_end_matches(" =")).filter(|it| name_in(it) == name).collect();
            (!forms.is_empty()).then(|| format!("{}: {doc}", forms.join(", ")))
        });
        said.reduce(|all, one| format!("{all} {one}"))
    }

    /// The reference, in Markdown.
    pub fn page(&self) -> String {
        let mut page = String::from(
            "# Script reference\n\nAll that a script can use, as `ledge schema` writes this page from the registered \
             functions. [Scripts](scripts.md) explains how scripts work. `me` is any object, and a property with `=` \
             can also be set.\n",
        );
        for Section { title, introduction, entries } in &self.sections {
            let gap = if introduction.is_empty() { "" } else { "\n\n" };
            _ = write!(page, "\n## {title}\n\n{introduction}{gap}| Written | Meaning |\n|---|---|\n");
            entries.iter().for_each(|entry| _ = writeln!(page, "| `{}` | {} |", entry.forms.join("`, `"), entry.doc));
        }
        page
    }
}
