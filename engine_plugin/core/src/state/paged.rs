//! A list that is cheap to clone and to change afterwards.

use std::{ops::Index, sync::Arc};

/// How many items a page holds.
const PAGE: usize = 32;

/// A list in shared pages. A write after a clone copies one page and the list of pages.
///
/// It has two levels where a general persistent vector has more, because rules read it constantly.
#[derive(Debug)]
pub(crate) struct Paged<T> {
    pages: Arc<Vec<Arc<[T]>>>,
}

impl<T> Paged<T> {
    pub(crate) fn len(&self) -> usize {
        match self.pages.split_last() {
            Some((last, full)) => full.len() * PAGE + last.len(),
            None => 0,
        }
    }

    #[inline]
    pub(crate) fn get(&self, at: usize) -> Option<&T> {
        self.pages.get(at / PAGE)?.get(at % PAGE)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.pages.iter().flat_map(|page| page.iter())
    }

    /// The positions at which two lists may differ: those on a page that they don't share.
    pub(crate) fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        let len = self.len().max(other.len());
        let is_shared = |page: usize| match (self.pages.get(page), other.pages.get(page)) {
            (Some(own), Some(theirs)) => Arc::ptr_eq(own, theirs),
            _ => false,
        };
        (0..len.div_ceil(PAGE))
            .filter(move |&page| !is_shared(page))
            .flat_map(move |page| page * PAGE..len.min((page + 1) * PAGE))
    }

    /// The first position whose item fails a test that the list passes up to some point.
    pub(crate) fn partition_point(&self, passes: impl Fn(&T) -> bool) -> usize {
        let page = self
            .pages
            .partition_point(|page| page.last().is_some_and(&passes));
        match self.pages.get(page) {
            Some(items) => page * PAGE + items.partition_point(passes),
            None => self.len(),
        }
    }
}

impl<T: Clone> Paged<T> {
    /// An item to change, on a page that no clone shares.
    pub(crate) fn make_mut(&mut self, at: usize) -> &mut T {
        let page = &mut Arc::make_mut(&mut self.pages)[at / PAGE];
        &mut Arc::make_mut(page)[at % PAGE]
    }

    pub(crate) fn push(&mut self, item: T) {
        let pages = Arc::make_mut(&mut self.pages);
        match pages.last_mut() {
            Some(last) if last.len() < PAGE => *last = last.iter().cloned().chain([item]).collect(),
            _ => pages.push(Arc::new([item])),
        }
    }
}

impl<T> Clone for Paged<T> {
    fn clone(&self) -> Self {
        Self {
            pages: self.pages.clone(),
        }
    }
}

impl<T> Default for Paged<T> {
    fn default() -> Self {
        Self {
            pages: Arc::default(),
        }
    }
}

impl<T> Index<usize> for Paged<T> {
    type Output = T;

    #[inline]
    fn index(&self, at: usize) -> &T {
        &self.pages[at / PAGE][at % PAGE]
    }
}

impl<T> FromIterator<T> for Paged<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items = items.into_iter().peekable();
        let mut pages = Vec::new();
        while items.peek().is_some() {
            pages.push(items.by_ref().take(PAGE).collect());
        }
        Self {
            pages: Arc::new(pages),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_leaves_a_clone_as_it_was_and_shares_the_other_pages() {
        let before: Paged<usize> = (0..100).collect();
        let mut after = before.clone();
        *after.make_mut(40) = 0;
        after.push(100);

        assert!(before.iter().copied().eq(0..100));
        assert_eq!((after[40], after[100], after.len()), (0, 100, 101));
        assert!(after.unshared(&before).eq((32..64).chain(96..101)));
    }

    #[test]
    fn a_search_crosses_pages() {
        let evens: Paged<usize> = (0..100).map(|half| 2 * half).collect();
        for bound in 0..=200 {
            let found = evens.partition_point(|&even| even < bound);
            assert_eq!(found, bound.div_ceil(2));
        }
    }
}
