//! A vector whose clones share its pages, so that changing one item copies only the page that it is on.

use std::ops::{Index, IndexMut};

// Triomphe's `Arc` finds that it is unique without the atomic exchange of the standard one.
use triomphe::Arc;

const PAGE_LEN: usize = 128;

/// It only grows. The last page may have spare places, which hold copies of an item.
pub(crate) struct PagedVec<T> {
    pages: Arc<[Arc<[T]>]>,
    len: usize,
}

impl<T> Clone for PagedVec<T> {
    fn clone(&self) -> Self {
        Self { pages: self.pages.clone(), len: self.len }
    }
}

impl<T> Default for PagedVec<T> {
    fn default() -> Self {
        Self { pages: std::iter::empty().collect(), len: 0 }
    }
}

impl<T> PagedVec<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        (index < self.len).then(|| &self[index])
    }

    #[inline]
    pub fn pages(&self) -> impl Iterator<Item = &[T]> {
        self.pages.iter().enumerate().map(|(number, page)| &page[..page.len().min(self.len - number * PAGE_LEN)])
    }
}

impl<T: Clone> PagedVec<T> {
    pub fn push(&mut self, item: T) {
        let (number, place) = (self.len / PAGE_LEN, self.len % PAGE_LEN);
        if number == self.pages.len() {
            // The first page starts small, since most types have few components and a changed page is copied whole.
            let page = std::iter::repeat_n(&item, if number == 0 { 1 } else { PAGE_LEN }).cloned().collect();
            self.pages = self.pages.iter().cloned().chain([page]).collect();
        } else if place == self.pages[number].len() {
            let page = &mut unique(&mut self.pages)[number];
            *page = page.iter().chain(std::iter::repeat_n(&item, place)).cloned().collect();
        }
        let index = self.len;
        self.len += 1;
        self[index] = item;
    }

    /// Copies every page that a clone shares.
    pub fn unshare(&mut self) {
        for page in unique(&mut self.pages) {
            unique(page);
        }
    }
}

#[inline]
fn unique<T: Clone>(items: &mut Arc<[T]>) -> &mut [T] {
    if !items.is_unique() {
        copy(items);
    }
    Arc::get_mut(items).expect("no clone shares them any more")
}

#[cold]
fn copy<T: Clone>(items: &mut Arc<[T]>) {
    *items = items.iter().cloned().collect();
}

impl<T> Index<usize> for PagedVec<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.pages[index / PAGE_LEN][index % PAGE_LEN]
    }
}

impl<T: Clone> IndexMut<usize> for PagedVec<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut unique(&mut unique(&mut self.pages)[index / PAGE_LEN])[index % PAGE_LEN]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counting(len: usize) -> PagedVec<usize> {
        let mut paged = PagedVec::default();
        (0..len).for_each(|number| paged.push(number));
        paged
    }

    #[test]
    fn it_holds_what_was_pushed_at_any_length() {
        for len in [0, 1, 3, PAGE_LEN, PAGE_LEN + 1, 3 * PAGE_LEN - 1] {
            let paged = counting(len);
            assert!(paged.pages().flatten().copied().eq(0..len));
            assert_eq!(paged.get(len), None);
        }
    }

    #[test]
    fn a_change_copies_one_page_and_leaves_a_clone_alone() {
        let original = counting(3 * PAGE_LEN);
        let mut changed = original.clone();
        changed[PAGE_LEN] = 0;
        let is_shared = |number: usize| Arc::ptr_eq(&original.pages[number], &changed.pages[number]);
        assert_eq!([0, 1, 2].map(is_shared), [true, false, true]);
        assert_eq!((original[PAGE_LEN], changed[PAGE_LEN]), (PAGE_LEN, 0));
    }
}
