//! Keeps what a panel has worked out until its inputs change.

pub(super) struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub(super) fn get(&mut self, key: K, work_out: impl FnOnce() -> V) -> &mut V {
        self.0.take_if(|(known, _)| *known != key);
        &mut self.0.get_or_insert_with(|| (key, work_out())).1
    }
}
