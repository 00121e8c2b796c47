//! Functions as values.

use std::any::Any;

use triomphe::Arc;

use super::{Text, Value, dismantle};
use crate::limits::ITEM_BYTES;

/// What a function takes besides its captures.
const HEADER_BYTES: usize = 96;

/// A closure with its copies of the variables that it uses, or the name of a function.
#[derive(Clone)]
pub struct Function(Arc<FunctionData>);

pub(crate) struct FunctionData {
    pub name: Text,
    pub target: Target,
    pub captures: Vec<Value>,
    /// The program that made it, which it keeps alive through a reload. Only the machine knows the type.
    pub home: std::sync::Arc<dyn Any + Send + Sync>,
    /// The hash of that program.
    pub home_hash: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// The function with this index in its program.
    Closure(u32),
    /// Whichever function has the name in the file with this index, when it is called.
    Named { file: u32 },
}

impl Drop for FunctionData {
    fn drop(&mut self) {
        dismantle(&mut self.captures);
    }
}

impl Function {
    /// The name of the function, unless it is a closure.
    pub fn name(&self) -> Option<&str> {
        matches!(self.0.target, Target::Named { .. }).then_some(&self.0.name)
    }

    pub(crate) fn new(data: FunctionData) -> Self {
        Self(Arc::new(data))
    }

    #[inline]
    pub(crate) fn data(&self) -> &FunctionData {
        &self.0
    }

    /// What tells its code from that of other functions of the same name.
    pub(super) fn code_id(&self) -> (u64, Option<u32>) {
        (self.0.home_hash, if let Target::Closure(index) = self.0.target { Some(index) } else { None })
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        HEADER_BYTES + self.0.captures.len() * ITEM_BYTES
    }

    pub(super) fn unshared(&mut self) -> Option<&mut [Value]> {
        Some(&mut Arc::get_mut(&mut self.0)?.captures)
    }

    pub(super) fn address(&self) -> usize {
        self.0.as_ptr().addr()
    }
}
