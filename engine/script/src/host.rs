//! What the machine needs of the game that it runs in, and what it gives to native functions.

use std::any::Any;

use crate::{
    error::{Error, ErrorKind, Location},
    limits::Meter,
    source_map::SourceMap,
    value::{Census, Obj, Value},
};

/// The game that scripts run in. Native functions get it as their first parameter, by its own type.
pub trait Host: Any {
    /// A native function is about to be given an object. Refuses one that can no longer be used.
    fn use_object(&mut self, object: Obj) -> Result<(), Error>;

    /// How an object is shown in a text, if it can still be used.
    fn object_name(&self, object: Obj) -> Option<&str>;

    /// A native function that [reads](crate::Library::reads) these things is about to run.
    fn note_reads(&mut self, bits: u32);

    /// One of the [variables](crate::Library::variables) that all scripts share.
    fn variable(&mut self, name: &str) -> Result<Value, Error>;

    /// Sets one.
    fn set_variable(&mut self, name: &str, value: Value) -> Result<(), Error>;

    /// Lets go of a variable's value, so that changing a part of it need not copy the whole. It is set right after.
    fn release_variable(&mut self, name: &str);

    /// Adds all the values and waiting tasks that it keeps for scripts.
    fn count_memory(&self, census: &mut Census);
}

/// All that a native function can reach. One that needs only the host takes that instead.
pub struct Context<'a> {
    pub(crate) host: Option<&'a mut dyn Host>,
    /// For counting work that depends on the size of a value.
    pub meter: Meter,
    pub(crate) source: &'a SourceMap,
    /// Of the instruction that is running.
    pub(crate) position: usize,
}

impl Context<'_> {
    /// The host. There is none while a script's constants and fields are worked out.
    #[inline]
    pub fn host<H: Host>(&mut self) -> Result<&mut H, Error> {
        let host: &mut dyn Any = self.any_host()?;
        host.downcast_mut().ok_or_else(|| ErrorKind::NoHost.into())
    }

    #[inline]
    pub(crate) fn any_host(&mut self) -> Result<&mut dyn Host, Error> {
        match &mut self.host {
            Some(host) => Ok(&mut **host),
            None => Err(ErrorKind::NoHost.into()),
        }
    }

    /// The line that is calling.
    pub fn location(&self) -> Option<Location> {
        self.source.locate(self.position)
    }
}
