//! Compiles reading and writing variables, fields and items, and the chains that lead to them.

use super::{
    control::may_share,
    emitter::{Emitter, Label, Target, push},
};
use crate::{
    code::{Accessor, Field, Op, Place, Register, Root},
    error::{ErrorKind, Hint},
    library::usual_name,
    modules::ConstantValue,
    operations::arithmetic::Operator,
    syntax::{Access, Expr, Link, Name, Node},
    value::{Text, Value},
};

impl Place {
    pub(super) fn at(root: Root) -> Self {
        Self { root, steps: Vec::new(), constant: None }
    }
}

impl Emitter<'_, '_> {
    /// Reads `this`, a name or a chain.
    pub fn read(&mut self, expression: &Expr, to: Register) {
        let (root, links) = expression.as_chain();
        let if_unit = self.label();
        let place = self.chain(root, links, Some(to), if_unit);
        self.read_place(place.clone(), to);
        if place.root != Root::Register(to) {
            self.clear_temporary_root(&place);
        }
        if links.iter().any(|link| link.is_optional) {
            let end = self.label();
            self.jump(end);
            self.bind(if_unit);
            self.load(to, Value::Unit);
            self.bind(end);
        }
    }

    fn read_place(&mut self, place: Place, to: Register) {
        let index = self.compiler.code.places.len() as u32;
        let op = match (place.root, &place.steps[..]) {
            (Root::Register(from), []) if from == to => return,
            (Root::Register(from), []) => Op::Move { to, from },
            (Root::Register(list), &[Accessor::Index(item)]) => Op::ReadItem { to, list, index: item, place: index },
            (Root::Register(owner), &[Accessor::Field(field)]) => Op::ReadField { to, owner, field, place: index },
            (Root::This, &[Accessor::Field(field)]) => Op::ReadThisField { to, field, place: index },
            _ => Op::Read { to, place: index },
        };
        self.compiler.code.places.push(place);
        self.emit(op);
    }

    fn clear_temporary_root(&mut self, place: &Place) {
        if let Root::Register(first) = place.root
            && !self.is_variable(first)
        {
            self.emit(Op::Clear { first, count: 1 });
        }
    }

    pub fn assign(&mut self, target: &Expr, operator: Option<Operator>, value: &Expr) {
        if let Some(local) = target.variable().and_then(|name| self.locals.iter_mut().rfind(|it| it.name == *name))
            && !local.is_constant
        {
            local.may_share |= operator.is_none() && may_share(value);
            let to = local.register;
            return match operator {
                Some(operator) => self.calculate(operator, to, to, value),
                None => self.expression(value, Target::To(to)),
            };
        }
        // As in Rhai, the value is worked out before the place.
        let from = self.operand_before(value, target, None);
        let (root, links) = target.as_chain();
        // A value cannot be read from the variable that is being changed.
        let from = if self.variable_register(root) == Some(from) { self.temporary(value) } else { from };
        let if_unit = self.label();
        let place = self.chain(root, links, None, if_unit);
        let has_call = links.iter().any(|link| matches!(link.access, Access::Method(..)));
        match (&place.constant, root.variable()) {
            (Some(name), _) => self.fail(ErrorKind::ConstantChanged { name: name.clone() }),
            // The name is a function's.
            (None, Some(name)) if !has_call && self.local(name).is_none() && place.root != Root::Variables => {
                if self
                    .scope
                    .is_some_and(|scope| self.compiler.modules.functions_named(scope.file, name).next().is_some())
                {
                    self.fail(self.no_variable(name));
                }
            }
            _ => {
                let moves = !self.is_variable(from);
                let place = push(&mut self.compiler.code.places, place);
                self.emit(operator.map_or(Op::Write { place, from, moves }, |operator| Op::Update {
                    place,
                    operator,
                    from,
                }));
            }
        }
        self.bind(if_unit);
    }

    /// Makes the calls in a chain, and gives the place that the rest of it leads to. A call at its very end puts its
    /// result in `to`. A `?.` that meets `()` jumps to `if_unit`.
    pub fn chain(&mut self, root: &Expr, links: &[Link], to: Option<Register>, if_unit: Label) -> Place {
        let registers = self.link_arguments(root, links);
        let mut bases = links.iter().zip(&registers).filter(|(link, _)| matches!(link.access, Access::Method(..)));
        let mut next_base = || bases.next().map(|(_, base)| *base);
        let spare = next_base().or(to.filter(|to| !self.is_variable(*to)));
        let mut place = self.root(root, spare, links.first());
        for (index, (link, register)) in links.iter().zip(&registers).enumerate() {
            self.line = link.line;
            if link.is_optional {
                let value = self.allocate(1);
                self.read_place(place.clone(), value);
                self.emit(Op::JumpIfUnit { value, when: true, target: if_unit.0 });
                self.emit(Op::Clear { first: value, count: 1 });
                self.in_use -= 1;
            }
            match &link.access {
                Access::Field(name) => place.steps.push(Accessor::Field(self.field(name))),
                Access::Index(_) => place.steps.push(Accessor::Index(*register)),
                Access::Method(name, arguments) => {
                    let last = to.filter(|to| index + 1 == links.len() || !self.is_variable(*to));
                    let result = next_base().or(last).unwrap_or(*register);
                    self.method(name, place, *register, arguments.len(), result);
                    place = Place::at(Root::Register(result));
                }
            }
        }
        place
    }

    /// As in Rhai, all indices and arguments in a chain are worked out before anything else of it. Gives the register
    /// of each index and the base of each call. A callee overwrites all above its base, so the first call's is highest.
    fn link_arguments(&mut self, root: &Expr, links: &[Link]) -> Vec<Register> {
        let others = || links.iter().flat_map(|link| link.access.arguments()).chain([root]);
        let mut registers = vec![Register(0); links.len()];
        for (link, register) in links.iter().zip(&mut registers) {
            if let Access::Index(index) = &link.access {
                let is_safe =
                    |name: &Text| root.variable() != Some(name) && others().all(|other| !other.may_change(name));
                let own = self.variable_register(index).filter(|_| index.variable().is_some_and(is_safe));
                *register = own.unwrap_or_else(|| self.allocate(1));
            }
        }
        for (link, register) in links.iter().zip(&mut registers).rev() {
            if let Access::Method(_, arguments) = &link.access {
                *register = self.call_registers(arguments.len());
            }
        }
        for (link, register) in links.iter().zip(&registers) {
            match &link.access {
                Access::Index(index) if !self.is_variable(*register) => self.expression(index, Target::To(*register)),
                Access::Method(_, arguments) => self.fill(register.plus(1), arguments),
                _ => {}
            }
        }
        registers
    }

    /// Where the beginning of a chain lies. A value that lies nowhere is put in `spare`, or in a new register.
    pub fn root(&mut self, root: &Expr, spare: Option<Register>, next: Option<&Link>) -> Place {
        let found = match &root.node {
            Node::This => Ok(Some(Place::at(Root::This))),
            Node::Variable(name) => self.named_place(name, next),
            _ => Ok(None),
        };
        if let Ok(Some(place)) = found {
            return place;
        }
        let to = spare.unwrap_or_else(|| self.allocate(1));
        match (found, root.variable()) {
            (Err(kind), _) => self.fail(kind),
            (_, Some(function)) => {
                self.load(to, function.clone().into());
                self.emit(Op::NameFunction { to, name: to });
            }
            _ => self.expression(root, Target::To(to)),
        }
        Place::at(Root::Register(to))
    }

    /// `None` for the name of a function.
    fn named_place(&mut self, name: &Name, next: Option<&Link>) -> Result<Option<Place>, ErrorKind> {
        let modules = self.compiler.modules;
        if let Some(local) = name.plain().and_then(|name| self.local(name)) {
            let constant = local.is_constant.then(|| local.name.clone());
            return Ok(Some(Place { constant, ..Place::at(Root::Register(local.register)) }));
        }
        let scope = self.scope.ok_or_else(|| self.no_variable(&name.name))?;
        if let Some(constant) = modules.constant(scope, self.line, name)? {
            let root = match &constant.value {
                ConstantValue::Literal(value) => Root::Constant(self.constant(value.clone())),
                ConstantValue::Global(index) => Root::Global(*index),
            };
            return Ok(Some(Place { constant: Some(name.name.clone()), ..Place::at(root) }));
        }
        let name = &name.name;
        if self.compiler.library.variables_behind(name).is_some() {
            return match next {
                Some(Link { access: Access::Field(_) | Access::Index(_), is_optional: false, .. }) => {
                    Ok(Some(Place::at(Root::Variables)))
                }
                _ => Err(ErrorKind::BareVariables { name: name.clone() }),
            };
        }
        modules.functions_named(scope.file, name).next().map(|_| None).ok_or_else(|| self.no_variable(name))
    }

    fn no_variable(&self, name: &Text) -> ErrorKind {
        let constants = self.scope.iter().flat_map(|scope| &self.compiler.modules.files[scope.file as usize].constants);
        let constants = constants.map(|constant| constant.definition.name.as_str());
        let known = self.locals.iter().map(|local| local.name.as_str()).chain(constants).chain(["this"]);
        let as_field = || self.compiler.modules.fields.contains(name).then(|| format!("this.{name}"));
        let meant =
            Hint::nearest(name, known).0.or_else(as_field).or_else(|| self.compiler.library.written_in_full(name));
        let hint = Hint(meant.or_else(|| usual_name(name).map(String::from)));
        ErrorKind::NoVariable { name: name.clone(), hint }
    }

    fn field(&mut self, name: &Text) -> u32 {
        push(&mut self.compiler.code.fields, Field::new(name.clone(), self.compiler.library))
    }
}
