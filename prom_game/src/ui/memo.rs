//! Keeps what is too costly to work out in every frame, until its inputs change.

pub(crate) struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub(crate) fn get(&mut self, key: K, work_out: impl FnOnce() -> V) -> &V {
        self.0.take_if(|(known, _)| *known != key);
        &self.0.get_or_insert_with(|| (key, work_out())).1
    }
}
