//! What can be known of a script's `this`.

use std::collections::BTreeSet;

use super::expressions;
use crate::{
    library::{Library, Role},
    modules::Modules,
    syntax::{Access, Function, Link, Node},
    value::{Kinds, Text},
};

pub(super) struct ThisKeys {
    /// Whether every key of `this` is written out in the script or its modules.
    has_known_keys: bool,
    /// The functions that may be called with another value as `this`.
    rebound: BTreeSet<Text>,
}

impl ThisKeys {
    pub fn of(modules: &Modules, library: &Library) -> Self {
        // A file without callbacks may be a module, whose `this` is its importer's.
        let defines = |name| modules.functions_named(0, name).next().is_some();
        let mut has_known_keys = library.callbacks().iter().any(|callback| defines(&callback.name));
        let changes_map =
            |name| library.named(name, Role::Function).any(|it| it.changes_first() && it.applies_to(Kinds::MAP));
        let mut rebound = BTreeSet::new();
        for expression in expressions(modules) {
            match &expression.node {
                Node::Assign { target, .. } if matches!(target.as_chain().0.node, Node::This) => {
                    has_known_keys &= !matches!(target.as_chain().1, [] | [Link { access: Access::Index(_), .. }]);
                }
                Node::Call(name, arguments) => {
                    has_known_keys &=
                        !(matches!(arguments.first().map(|it| &it.node), Some(Node::This)) && changes_map(&name.name));
                    if name.name == "Fn" {
                        rebound.extend(arguments.iter().filter_map(|it| it.literal()?.as_str().map(Text::from)));
                    }
                }
                Node::Variable(name) => _ = rebound.insert(name.name.clone()),
                Node::Chain(root, links) => {
                    for (index, link) in links.iter().enumerate() {
                        match &link.access {
                            Access::Method(name, _) if index == 0 && matches!(root.node, Node::This) => {
                                has_known_keys &= !changes_map(name)
                            }
                            Access::Method(name, _) => _ = rebound.insert(name.clone()),
                            _ => {}
                        }
                    }
                }
                _ => {}
            }
        }
        let mut this_keys = Self { has_known_keys, rebound };
        while this_keys.spread(modules) {}
        this_keys
    }

    /// A function hands its `this` on to those that it calls. Tells whether any more were found.
    fn spread(&mut self, modules: &Modules) -> bool {
        let before = self.rebound.len();
        for function in modules.files.iter().flat_map(|module| &module.functions) {
            if !self.rebound.contains(&function.name) {
                continue;
            }
            for expression in function.body.descendants() {
                match (&expression.node, expression.as_chain().1) {
                    (Node::Call(name, _), _) => _ = self.rebound.insert(name.name.clone()),
                    (_, [Link { access: Access::Method(name, _), .. }, ..]) => _ = self.rebound.insert(name.clone()),
                    _ => {}
                }
            }
        }
        self.rebound.len() > before
    }

    /// Whether `this` in a function has no key but those that are written out.
    pub fn is_known_in(&self, function: &Function) -> bool {
        self.has_known_keys && function.this_type.is_none() && !self.rebound.contains(&function.name)
    }
}
