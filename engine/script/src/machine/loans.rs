//! Gives a called function the value before the dot, to change.
//!
//! A frame's `this` is a value in the stack. A variable is one already. Anything else, such as `this.heap` in
//! `this.heap.sift()`, is lent: it is put in the call's base register, and brought back when the function returns.

use serde::Serialize;

use super::{
    Machine,
    places::{self, Change, peek},
    stack::{Return, Window},
};
use crate::{
    code::{Op, Place, Register, Root},
    error::Error,
    value::Value,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Loan {
    /// It lies nowhere else, and is dropped.
    Temporary,
    /// It was moved out of its list or map, so that writing to it copies nothing.
    Moved,
    /// It is a copy, and is written back if it no longer is. The original lies in the register before it.
    Copied,
}

impl<'a> Machine<'a> {
    /// Binds `this` for a method. Gives its index in the stack, and the loan if one was needed.
    pub(super) fn bind_this(&mut self, place: &Place, base: Register) -> Result<(u32, Option<Loan>), Error> {
        let frame = self.stack.top();
        let index = |register: Register| frame.base + u32::from(register.0);
        let window = self.stack.top_window(self.program);
        let is_plain = place.constant.is_none() && place.root != Root::Register(base);
        match place.root {
            Root::This if place.steps.is_empty() => Ok((frame.this, None)),
            Root::Register(variable) if is_plain && place.steps.is_empty() => Ok((index(variable), None)),
            _ if is_plain && peek(place, window.registers, window.this, self.program).is_some() => {
                window.registers[base] = Value::Unit;
                self.swap(frame, place, base)?;
                Ok((index(base), Some(Loan::Moved)))
            }
            _ => Ok((index(base), Some(self.lend_copy(place, base)?))),
        }
    }

    /// Puts a copy of the value in a place into `base`.
    pub(super) fn lend_copy(&mut self, place: &Place, base: Register) -> Result<Loan, Error> {
        let window = self.stack.top_window(self.program);
        let value = places::read(place, &window, &mut self.cx)?.into_owned();
        let loan = if place.root == Root::Register(base) { Loan::Temporary } else { Loan::Copied };
        if loan == Loan::Copied {
            window.registers[base.index() - 1] = value.clone();
        }
        window.registers[base] = value;
        Ok(loan)
    }

    /// The place that the current call has lent from.
    fn lender(&self) -> Option<&'a Place> {
        let Op::CallSite { site, .. } = self.current_op() else { return None };
        Some(&self.program.0.code.sites[site as usize].first)
    }

    fn swap(&mut self, frame: super::Frame, place: &Place, base: Register) -> Result<(), Error> {
        let mut window = Window::new(&mut self.stack.values, frame, self.program);
        let mut value = window.registers[base].take();
        let result = places::change(place, &mut window, Change::Swap(&mut value), &mut self.cx);
        window.registers[base] = value;
        result
    }

    /// The function that the top frame called has returned, or failed.
    pub(super) fn end_loan(&mut self, loan: Loan) -> Result<(), Error> {
        let (frame, (_, base)) = (self.stack.top(), self.current_call());
        let registers = self.stack.top_window(self.program).registers;
        let is_owed = match loan {
            Loan::Temporary => false,
            Loan::Moved => true,
            Loan::Copied => !registers[base.index() - 1].take().is_copy_of(&registers[base]),
        };
        let result = self.lender().filter(|_| is_owed).map_or(Ok(()), |place| self.swap(frame, place, base));
        self.stack.top_window(self.program).registers[base] = Value::Unit;
        result
    }

    /// Puts back what was moved out for the frame with that index as its task is suspended, or takes it again as the
    /// task is resumed. If another call has removed it meanwhile, the function goes on with `()`.
    pub(super) fn swap_loan(&mut self, borrower: usize) {
        let (frame, (_, base)) = (self.stack.frames[borrower - 1], self.current_call());
        let Some(place) = self.lender() else { return };
        let window = Window::new(&mut self.stack.values, frame, self.program);
        if peek(place, window.registers, window.this, self.program).is_none() || self.swap(frame, place, base).is_err()
        {
            self.stack.frames[borrower].on_return = Return::Loan(Loan::Temporary);
        }
    }
}
