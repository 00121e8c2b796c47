//! Compiled code: instructions for a register machine, and the tables that they point into.

use std::ops::{Index, IndexMut, Range};

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::{
    error::Error,
    library::{Form, Library, Overloads, Role},
    operations::{
        arithmetic::{Operator, UnaryOperator},
        comparison::Comparison,
    },
    source_map::SourceMap,
    value::{SlotHint, Text, Value},
};

/// The registers of a running function. Every [`Register`] is in range, so using one needs no check.
pub(crate) type Registers = [Value; 256];

/// The most registers that a function may use. The few that are left over spare the machine some checks.
pub(crate) const MAX_REGISTERS: usize = 252;

/// A parameter, a variable or a temporary value of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Register(pub u8);

impl Register {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn plus(self, count: u8) -> Self {
        Self(self.0.wrapping_add(count))
    }

    /// The indices of it and those after it.
    #[inline(always)]
    pub fn run(self, count: u8) -> Range<usize> {
        self.index()..self.index() + usize::from(count)
    }
}

impl Index<Register> for [Value] {
    type Output = Value;

    #[inline(always)]
    fn index(&self, register: Register) -> &Value {
        &self[register.index()]
    }
}

impl IndexMut<Register> for [Value] {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut Value {
        &mut self[register.index()]
    }
}

/// `to = a OPERATOR b`, where `b` is a register or the index of a constant.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Calculation<B> {
    pub operator: Operator,
    pub to: Register,
    pub a: Register,
    pub b: B,
}

/// Jumps if `a COMPARISON b` comes to `when`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Test<B> {
    pub comparison: Comparison,
    pub when: bool,
    pub a: Register,
    /// Whether `a` is a temporary copy. Left behind, it would make the next write to its original copy that.
    pub clears_a: bool,
    pub b: B,
}

/// One instruction. A `target` is a position, and any other `u32` is an index into that table of [`Code`].
///
/// Some are only quicker forms of another, for the commonest cases.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Op {
    Move {
        to: Register,
        from: Register,
    },
    Load {
        to: Register,
        constant: u32,
    },
    LoadInt {
        to: Register,
        value: i32,
    },
    /// Lets go of variables that have gone out of scope, so that what they share is no longer copied on a write.
    Clear {
        first: Register,
        count: u8,
    },

    Calculate(Calculation<Register>),
    Add(Calculation<Register>),
    Subtract(Calculation<Register>),
    Multiply(Calculation<Register>),
    Divide(Calculation<Register>),
    CalculateConstant(Calculation<u32>),
    AddConstant(Calculation<u32>),
    SubtractConstant(Calculation<u32>),
    MultiplyConstant(Calculation<u32>),
    DivideConstant(Calculation<u32>),
    RemainderConstant(Calculation<u32>),
    Unary {
        operator: UnaryOperator,
        to: Register,
        from: Register,
    },

    Jump {
        target: u32,
    },
    JumpIf {
        condition: Register,
        when: bool,
        target: u32,
    },
    JumpIfUnit {
        value: Register,
        when: bool,
        target: u32,
    },
    JumpIfCase {
        value: Register,
        constant: u32,
        target: u32,
    },
    Compare {
        test: Test<Register>,
        target: u32,
    },
    CompareConstant {
        test: Test<u32>,
        target: u32,
    },
    /// Jumps unless a `for` has ended. `state` has what it goes through, and the next two how far it is and the item.
    Next {
        state: Register,
        target: u32,
    },

    Read {
        to: Register,
        place: u32,
    },
    ReadItem {
        to: Register,
        list: Register,
        index: Register,
        place: u32,
    },
    ReadField {
        to: Register,
        owner: Register,
        field: u32,
        place: u32,
    },
    ReadThisField {
        to: Register,
        field: u32,
        place: u32,
    },
    Write {
        place: u32,
        from: Register,
        /// Whether the value is a temporary one, and so is moved.
        moves: bool,
    },
    Update {
        place: u32,
        operator: Operator,
        from: Register,
    },

    /// These four move their parts out of the registers.
    MakeList {
        to: Register,
        first: Register,
        count: u8,
    },
    /// The constant is a map of the same keys.
    MakeMap {
        to: Register,
        first: Register,
        constant: u32,
    },
    MakeText {
        to: Register,
        first: Register,
        count: u8,
    },
    MakeClosure {
        to: Register,
        first: Register,
        count: u8,
        function: u32,
    },
    /// `Fn(name)`.
    NameFunction {
        to: Register,
        name: Register,
    },

    /// Calls the function that begins at `target`. Its registers begin with its arguments, at `base`.
    Call {
        to: Register,
        base: Register,
        target: u32,
    },
    /// Calls a native function or a method.
    CallSite {
        to: Register,
        base: Register,
        site: u32,
    },
    /// Calls a function value with the `count` after `base`. For the library's `apply`, `item` is its `n`.
    CallValue {
        to: Register,
        /// A variable, or else `base`.
        function: Register,
        base: Register,
        count: u8,
        item: Option<u8>,
    },
    /// The library's `takes(function, count)`.
    Takes {
        to: Register,
        function: Register,
        count: u8,
    },
    /// Clears the function's registers, of which there are so many.
    Return {
        from: Register,
        registers: u8,
    },
    Throw {
        from: Register,
    },
    /// What the compiler knows must fail.
    Fail {
        error: u32,
    },
}

/// Where a value lies, such as `this.rows[y].name`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Place {
    pub root: Root,
    pub steps: Vec<Accessor>,
    /// The name of the constant that it is part of, if it is.
    pub constant: Option<Text>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Root {
    Register(Register),
    This,
    /// A `const` that is written out.
    Constant(u32),
    /// A `const` that is worked out once the code is there.
    Global(u32),
    /// The host's variables. The first step names one.
    Variables,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Accessor {
    Field(u32),
    Index(Register),
}

/// One `.name` in a script.
pub(crate) struct Field {
    pub name: Text,
    pub hint: SlotHint,
    /// Which part of a vector it is, if it is `x` or `y`.
    pub axis: Option<Axis>,
    pub getters: Overloads,
    pub setters: Overloads,
}

impl Field {
    pub fn new(name: Text, library: &Library) -> Self {
        let axis = match name.as_str() {
            "x" => Some(Axis::X),
            "y" => Some(Axis::Y),
            _ => None,
        };
        let getters = library.overloads(&name, Role::Getter, 1);
        let setters = library.overloads(&name, Role::Setter, 2);
        Self { name, hint: SlotHint::default(), axis, getters, setters }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Axis {
    X,
    Y,
}

impl Axis {
    #[inline(always)]
    pub fn of(self, vector: &DVec2) -> f64 {
        match self {
            Self::X => vector.x,
            Self::Y => vector.y,
        }
    }
}

/// One call whose callee depends on the kinds of its arguments.
///
/// The first argument stays in its place. The instruction's `base` and the register before it are free for copies of
/// that argument, and the other arguments come after `base`.
pub(crate) struct Site {
    pub name: Text,
    /// Where the first argument lies.
    pub first: Place,
    /// How many others there are.
    pub count: u8,
    /// False for a call with no arguments at all, whose first is taken to be `()`.
    pub has_first: bool,
    /// Whether it is written with a dot, and so may be meant for a function that a map holds.
    pub is_method: bool,
    pub natives: Overloads,
    /// For each native that is written as a script, its function.
    pub scripted: Vec<Option<u32>>,
    /// The script's own functions that it may mean, each with the type that it needs `this` to have.
    pub methods: Vec<(Option<Text>, u32)>,
}

/// A `try`.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Handler {
    pub positions: Range<u32>,
    pub target: u32,
    /// Gets what was thrown.
    pub error: Register,
}

/// The functions of a script, of its modules, and those of the library's that are scripts.
#[derive(Default)]
pub(crate) struct Code {
    pub ops: Vec<Op>,
    pub constants: Vec<Value>,
    pub places: Vec<Place>,
    pub fields: Vec<Field>,
    pub sites: Vec<Site>,
    pub errors: Vec<Error>,
    /// Each comes before those that it lies in.
    pub handlers: Vec<Handler>,
    /// The functions that give the constants which must be worked out.
    pub global_functions: Range<u32>,
    pub source: SourceMap,
    /// For each file, how its functions are written.
    pub forms: Vec<Vec<Form>>,
    pub library: Library,
    /// Of the paths and texts of its files.
    pub hash: u64,
}

impl Op {
    pub fn target_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Jump { target }
            | Self::JumpIf { target, .. }
            | Self::JumpIfUnit { target, .. }
            | Self::JumpIfCase { target, .. }
            | Self::Compare { target, .. }
            | Self::CompareConstant { target, .. }
            | Self::Next { target, .. }
            | Self::Call { target, .. } => Some(target),
            _ => None,
        }
    }
}
