//! Lists.

use std::ops::Deref;

// Unlike the standard one, this `Arc` has no weak count, so asking whether it is shared is a plain load.
use triomphe::Arc;

use super::{Value, dismantle};
use crate::limits::{ITEM_BYTES, Limit, Meter, check_items};

/// What a list takes besides its items.
const HEADER_BYTES: usize = 72;

/// A list that is cheap to clone.
#[derive(Clone, Default)]
pub struct List(Arc<Items>);

#[derive(Clone, Default)]
struct Items {
    values: Vec<Value>,
    /// See [`Meter::begin_call`].
    written_in: u64,
}

impl Drop for Items {
    fn drop(&mut self) {
        dismantle(&mut self.values);
    }
}

impl List {
    /// Its items to change. They are copied first if they are shared.
    pub fn make_mut(&mut self) -> &mut Vec<Value> {
        &mut Arc::make_mut(&mut self.0).values
    }

    /// A list that a script has made.
    pub(crate) fn counted(values: Vec<Value>, meter: &mut Meter) -> Result<Self, Limit> {
        check_items(values.len())?;
        let list = Self::from(values);
        meter.allocate(list.heap_bytes());
        Ok(list)
    }

    /// Its items for a script to change, if that needs no copying and leaves the meter in order.
    #[inline(always)]
    pub(crate) fn writable(&mut self, meter: &mut Meter) -> Option<&mut [Value]> {
        let bytes = self.heap_bytes();
        let items = Arc::get_mut(&mut self.0)?;
        if items.written_in != meter.epoch {
            items.written_in = meter.try_allocate(bytes).then_some(meter.epoch)?;
        }
        Some(&mut items.values)
    }

    /// Its items for a script to change.
    #[inline]
    pub(crate) fn write(&mut self, meter: &mut Meter) -> &mut Vec<Value> {
        if self.0.written_in != meter.epoch || self.is_shared() {
            meter.allocate(self.heap_bytes());
        }
        let items = Arc::make_mut(&mut self.0);
        items.written_in = meter.epoch;
        &mut items.values
    }

    /// Adds items for a script.
    #[inline]
    pub(crate) fn append(&mut self, more: &[Value], meter: &mut Meter) -> Result<(), Limit> {
        check_items(self.len() + more.len())?;
        meter.allocate(more.len() * ITEM_BYTES);
        self.write(meter).extend_from_slice(more);
        Ok(())
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        HEADER_BYTES + self.len() * ITEM_BYTES
    }

    pub(super) fn unshared(&mut self) -> Option<&mut [Value]> {
        Some(&mut Arc::get_mut(&mut self.0)?.values)
    }

    pub(super) fn is_shared(&self) -> bool {
        !self.0.is_unique()
    }

    pub(super) fn address(&self) -> usize {
        self.0.as_ptr().addr()
    }
}

impl Deref for List {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        &self.0.values
    }
}

impl From<Vec<Value>> for List {
    fn from(values: Vec<Value>) -> Self {
        Self(Arc::new(Items { values, written_in: 0 }))
    }
}

impl<T: Into<Value>> FromIterator<T> for List {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        items.into_iter().map(Into::into).collect::<Vec<Value>>().into()
    }
}
