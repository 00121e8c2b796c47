//! Compiles calls. A script's own function wins over the library's of the same name and number of arguments.

use super::{
    Job,
    emitter::{Emitter, Target, push},
};
use crate::{
    code::{Op, Place, Register, Root, Site},
    library::{Body, Native, Overloads, Role},
    parse::parse,
    syntax::{Access, Expr, Name, Node},
    value::{Kinds, Text, Value},
};

impl Emitter<'_, '_> {
    /// A call without a dot.
    pub fn call(&mut self, Name { modules: aliases, name }: &Name, arguments: &[Expr], to: Register) {
        let modules = self.compiler.modules;
        let file = match self.scope.map(|scope| modules.follow(scope.file, self.line, aliases)).transpose() {
            Ok(file) => file,
            Err(kind) => return self.fail(kind),
        };
        if let Some(function) = file.and_then(|file| modules.function(file, name, arguments.len())) {
            let base = self.allocate(arguments.len());
            // As in Rhai, a first argument that is a variable is read last.
            let late = usize::from(arguments.first().is_some_and(|first| first.variable().is_some()));
            self.fill(base.plus(late as u8), &arguments[late..]);
            self.fill(base, &arguments[..late]);
            return self.emit(Op::Call { to, base, target: function });
        }
        if aliases.is_empty() {
            let natives = self.compiler.library.overloads(name, Role::Function, arguments.len());
            if !natives.0.is_empty() {
                return self.native(name, natives, arguments, to);
            } else if self.special_call(name, arguments, to) {
                return;
            }
        }
        self.in_a_row(arguments);
        let own = file.map_or(&[][..], |file| &self.compiler.code.forms[file as usize]);
        self.fail(self.compiler.library.no_function(name, arguments.len(), Kinds::ANY, own));
    }

    /// Compiles a call that is part of the language, and tells whether it was one.
    fn special_call(&mut self, name: &Text, arguments: &[Expr], to: Register) -> bool {
        let in_library = self.scope.is_none();
        let small = |number: &Expr| number.literal().and_then(|number| number.as_whole()).map(|number| number as u8);
        let op = match (name.as_str(), arguments) {
            ("Fn", [name]) => Op::NameFunction { to, name: self.operand(name) },
            ("is_def_var", [Expr { node: Node::Literal(Value::Text(name)), .. }]) => {
                Op::Load { to, constant: self.constant(self.local(name).is_some().into()) }
            }
            ("call", [_, rest @ ..]) => {
                let base = self.in_a_row(arguments);
                Op::CallValue { to, function: base, base, count: rest.len() as u8, item: None }
            }
            ("apply", [function, item, rest @ ..]) if in_library => {
                let function = self.operand(function);
                let base = self.allocate(1);
                self.in_a_row(rest);
                Op::CallValue { to, function, base, count: rest.len() as u8, item: small(item) }
            }
            ("takes", [function, count]) if in_library => {
                Op::Takes { to, function: self.operand(function), count: small(count).unwrap_or_default() }
            }
            _ => {
                let Some(mut function) = self.local(name).map(|local| local.register) else { return false };
                let base = self.allocate(1);
                if arguments.iter().any(|argument| argument.may_change(name)) {
                    self.emit(Op::Move { to: base, from: function });
                    function = base;
                }
                self.in_a_row(arguments);
                Op::CallValue { to, function, base, count: arguments.len() as u8, item: None }
            }
        };
        self.emit(op);
        true
    }

    /// Allocates what a [`Site`] needs for so many arguments after its first, and gives its base.
    pub fn call_registers(&mut self, count: usize) -> Register {
        self.allocate(2 + count).plus(1)
    }

    fn native(&mut self, name: &Text, natives: Overloads, arguments: &[Expr], to: Register) {
        let rest = arguments.get(1..).unwrap_or_default();
        let line = self.line;
        // A first argument is left in its place, which spares a copy, unless that could be told from a copy.
        let in_place = arguments.first().filter(|first| {
            let (root, links) = first.as_chain();
            let is_path = links.iter().all(|link| !link.is_optional && !matches!(link.access, Access::Method(..)));
            let is_only_read = || natives.0.iter().all(|native| !native.changes_first());
            let is_undisturbed = || rest.iter().all(|other| matches!(other.node, Node::Literal(_) | Node::Variable(_)));
            let is_stored = matches!(root.node, Node::This) || self.variable_register(root).is_some();
            is_stored && (links.is_empty() || is_path && is_only_read() && is_undisturbed())
        });
        let place = in_place.map(|first| {
            let (root, links) = first.as_chain();
            let never = self.label();
            self.chain(root, links, None, never)
        });
        self.line = line;
        let base = self.call_registers(rest.len());
        if let (None, Some(first)) = (&place, arguments.first()) {
            self.expression(first, Target::To(base));
        }
        self.fill(base.plus(1), rest);
        let site = self.site(name, place.unwrap_or(Place::at(Root::Register(base))), rest.len(), natives);
        let site = push(&mut self.compiler.code.sites, Site { has_first: !arguments.is_empty(), ..site });
        self.emit(Op::CallSite { to, base, site });
    }

    /// A call with a dot, whose other arguments are in their registers.
    pub fn method(&mut self, name: &Text, receiver: Place, base: Register, count: usize, to: Register) {
        let own = self.scope.iter().flat_map(|scope| self.compiler.modules.functions_named(scope.file, name));
        let own = own.filter(|(_, function)| function.parameters.len() == count);
        let mut methods: Vec<_> = own.map(|(index, function)| (function.this_type.clone(), index)).collect();
        methods.sort_by_key(|(this_type, _)| this_type.is_none());
        // `this.helper()` needs no search, unless `this` could hold a function under that name.
        if let (Root::This, [], [(None, function), ..]) = (receiver.root, &receiver.steps[..], &methods[..])
            && !self.compiler.modules.keys.contains(name)
        {
            return self.emit(Op::Call { to, base: base.plus(1), target: *function });
        }
        let natives = self.compiler.library.overloads(name, Role::Function, count + 1);
        let site = Site { is_method: true, methods, ..self.site(name, receiver, count, natives) };
        let site = push(&mut self.compiler.code.sites, site);
        self.emit(Op::CallSite { to, base, site });
    }

    fn site(&mut self, name: &Text, first: Place, count: usize, natives: Overloads) -> Site {
        Site {
            name: name.clone(),
            first,
            count: count as u8,
            has_first: true,
            is_method: false,
            scripted: natives.0.iter().map(|native| self.scripted(native)).collect(),
            natives,
            methods: Vec::new(),
        }
    }

    /// The function of a native that is written as a script.
    fn scripted(&mut self, native: &Native) -> Option<u32> {
        let Body::Script { source, .. } = native.signature.body else { return None };
        let written = &native.form.written;
        if let Some((.., index)) = self.compiler.scripted.iter().find(|known| known.0 == source && known.1 == *written)
        {
            return Some(*index);
        }
        let parameters: Vec<_> = native.form.parameters.iter().map(Text::as_str).collect();
        let function = match parse(&format!("fn library_function({}) {{ {source} }}", parameters.join(", "))) {
            Ok(mut script) => script.functions.remove(0),
            Err(error) => panic!("the body of {written} does not parse: {}", error.cause),
        };
        let index = self.compiler.enqueue(Job { function, scope: None, is_named: false, captures: Vec::new() });
        self.compiler.scripted.push((source, written.clone(), index));
        Some(index)
    }
}
