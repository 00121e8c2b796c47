//! Checks the fields, indices and methods that follow a value.

use super::walk::{Usage, Walker};
use crate::{
    error::{ErrorKind, Hint},
    library::Role,
    report::{Argument, WarningKind},
    syntax::{Access, Expr, Link, Node},
    value::{Kinds, Text},
};

impl Walker<'_> {
    pub fn chain(&mut self, expression: &Expr, usage: Usage) -> Kinds {
        let (root, links) = expression.as_chain();
        let mut kinds = self.root(root, links, usage);
        let root_kinds = kinds;
        for (index, link) in links.iter().enumerate() {
            let is_set = index + 1 == links.len() && matches!(usage, Usage::Assigned | Usage::Updated);
            kinds = match &link.access {
                Access::Field(name) => self.field(link.line, name, kinds, is_set),
                Access::Index(index) => {
                    self.expression(index);
                    Kinds::ANY
                }
                Access::Method(name, arguments) => self.method(link.line, name, kinds, arguments),
            };
        }
        let (is_change, now) = (self.only_changes_copy(root_kinds, links, usage), self.now);
        match self.variable(root.variable()) {
            Some(variable) if is_change && links.is_empty() => variable.replace(root.line, now),
            Some(variable) if is_change => variable.change(root.line, now),
            Some(variable) => variable.read(now),
            None => {}
        }
        kinds
    }

    fn root(&mut self, root: &Expr, links: &[Link], usage: Usage) -> Kinds {
        if let Some(variable) = self.variable(root.variable()) {
            return variable.kinds;
        }
        match (&root.node, links) {
            (Node::This, [Link { line, access: Access::Field(name), .. }, rest @ ..]) => {
                if self.knows_this
                    && !self.modules.keys.contains(name)
                    && (usage != Usage::Assigned || !rest.is_empty())
                {
                    let hint = match Hint::nearest(name, self.modules.keys.iter().map(Text::as_str)) {
                        Hint(None) => Hint(self.library.written_in_full(name)),
                        near => near,
                    };
                    self.warn(*line, WarningKind::UnknownField { name: name.clone(), hint });
                }
                Kinds::ANY
            }
            (Node::Variable(word), [Link { line, access, .. }, ..])
                if let Some(kind) = self.library.variables_behind(&word.name) =>
            {
                let literal = match access {
                    Access::Field(name) => Some(name.clone().into()),
                    other => other.arguments().first().and_then(Expr::literal),
                };
                if matches!(self.modules.constant(self.scope, *line, word), Ok(None)) {
                    self.note_call(*line, &word.name, vec![Argument { literal, names: Some(kind) }]);
                }
                Kinds::ANY
            }
            (Node::Variable(_), _) => self.literal(root).map_or(Kinds::ANY, |value| value.kind()),
            _ => self.expression(root),
        }
    }

    fn field(&mut self, line: u32, name: &Text, owner: Kinds, is_set: bool) -> Kinds {
        if owner.overlaps(Kinds::MAP) {
            return Kinds::ANY;
        }
        let found = if is_set {
            self.natives(name, Role::Setter, owner, 2)
        } else {
            self.natives(name, Role::Getter, owner, 1)
        };
        found.iter().map(|native| native.signature.gives).reduce(Kinds::or).unwrap_or_else(|| {
            self.warn(line, WarningKind::Fails(self.library.no_property(name, owner)));
            Kinds::ANY
        })
    }

    fn method(&mut self, line: u32, name: &Text, receiver: Kinds, arguments: &[Expr]) -> Kinds {
        let own =
            self.modules.functions_named(self.scope.file, name).any(|(_, it)| it.parameters.len() == arguments.len());
        self.arguments(arguments, !own && receiver.without(Kinds::UNIT) == Kinds::OBJECT);
        if own || *name == "call" {
            return Kinds::ANY;
        }
        let literals = [None].into_iter().chain(arguments.iter().map(|argument| self.literal(argument))).collect();
        let may_be_held = receiver.overlaps(Kinds::MAP) && self.modules.keys.contains(name);
        match self.native_call(line, name, receiver, literals) {
            _ if may_be_held => Kinds::ANY,
            Some(gives) => gives,
            None => {
                self.warn(line, WarningKind::Fails(self.no_method(name, receiver, arguments.len())));
                Kinds::ANY
            }
        }
    }

    fn no_method(&self, name: &Text, receiver: Kinds, given: usize) -> ErrorKind {
        let own = self.modules.files[self.scope.file as usize].forms();
        if self.natives(name, Role::Function, Kinds::ANY, given + 1).is_empty()
            || self.library.named(name, Role::Function).any(|it| it.applies_to(receiver))
        {
            self.library.no_function(name, given, receiver, &own)
        } else {
            self.library.no_method(name, receiver)
        }
    }

    /// Whether all that a chain does is to change the value that it begins with. Through an object, it would change
    /// the game.
    fn only_changes_copy(&self, root: Kinds, links: &[Link], usage: Usage) -> bool {
        let may_leave_value = |(index, link): (usize, &Link)| match &link.access {
            Access::Field(name) => {
                (index > 0 || root.overlaps(Kinds::OBJECT))
                    && !self.natives(name, Role::Getter, Kinds::OBJECT, 1).is_empty()
            }
            Access::Index(_) => false,
            Access::Method(name, arguments) => {
                let natives =
                    self.natives(name, Role::Function, if index == 0 { root } else { Kinds::ANY }, arguments.len() + 1);
                let is_own = self.modules.functions_named(self.scope.file, name).next().is_some()
                    || self.modules.keys.contains(name);
                index + 1 < links.len()
                    || is_own
                    || natives.is_empty()
                    || !natives.iter().all(|native| native.changes_first())
            }
        };
        let gives_nothing = |name| self.library.named(name, Role::Function).all(|it| it.signature.gives == Kinds::UNIT);
        let changes = match usage {
            // The last statement of a function is its result, but here that is nothing.
            Usage::Read => matches!(links, [.., Link { access: Access::Method(name, _), .. }] if gives_nothing(name)),
            Usage::Discarded => matches!(links, [.., Link { access: Access::Method(..), .. }]),
            Usage::Assigned | Usage::Updated => true,
        };
        changes && (links.is_empty() || root != Kinds::OBJECT) && !links.iter().enumerate().any(may_leave_value)
    }
}
