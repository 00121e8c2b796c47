//! Runs the loop, and does for it what it hands over: unusual calls, and counting the memory.

use super::{Machine, Stop, fast::Exit};
use crate::{code::Op, error::Error, limits::Limit, value::Census};

impl Machine<'_> {
    /// `ops` are the program's, or those that `observe` puts in their place.
    #[inline(always)]
    pub(super) fn run(&mut self, ops: &[Op]) -> Result<Stop, Error> {
        let program = self.stack.top().program;
        loop {
            match self.run_instructions(ops)? {
                Exit::MeterIsDue => self.attend_to_meter()?,
                Exit::Returns(from, registers) => return Ok(Stop::Returns(from, registers)),
                Exit::Calls => {
                    self.attend_to_meter()?;
                    self.call()?;
                    if self.stack.top().program != program {
                        return Ok(Stop::FrameChanged);
                    }
                }
            }
        }
    }

    fn attend_to_meter(&mut self) -> Result<(), Limit> {
        self.cx.meter.try_spend(0)?;
        if !self.cx.meter.is_due() {
            return Ok(());
        }
        let mut census = Census::default();
        self.stack.values.iter().chain(&self.program.0.globals).for_each(|value| census.add(value));
        if let Some(host) = &self.cx.host {
            host.count_memory(&mut census);
        }
        self.cx.meter.spend(census.bytes() / 256);
        self.cx.meter.counted(census.bytes())
    }
}
