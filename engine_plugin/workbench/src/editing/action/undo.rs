//! Undo and redo, over files and the story alike.

use super::Notice;
use crate::editing::{journal::Entry, session::Session, store::Swap, story::brought_to};

impl Session {
    pub(super) fn travel(&mut self, back: bool) -> Notice {
        let entry = if back {
            self.journal.undo.pop()
        } else {
            self.journal.redo.pop()
        };
        let entry = entry.ok_or_else(|| {
            format!(
                "There is nothing to {}.",
                if back { "undo" } else { "redo" }
            )
        })?;
        let notice = format!(
            "{} the {}.",
            if back { "Undid" } else { "Redid" },
            entry.name()
        );
        let (opposite, result) = self.carry_out(entry);
        let entries = if back {
            &mut self.journal.redo
        } else {
            &mut self.journal.undo
        };
        entries.extend(opposite);
        result.map(|()| notice)
    }

    fn carry_out(&mut self, entry: Entry) -> (Option<Entry>, Result<(), String>) {
        match entry {
            Entry::Disk(swaps) => self.write(swaps),
            Entry::Drafts(swaps, open) => {
                // Going on would quietly throw away what another program wrote.
                if let Some(swap) = swaps
                    .iter()
                    .find(|swap| swap.from.as_deref() != Some(self.text(&swap.path)))
                {
                    let kept = self.keep_copies(&swaps);
                    return (
                        None,
                        Err(format!(
                            "{} has changed on disk since, so it stays as it is. {kept}",
                            swap.path
                        )),
                    );
                }
                swaps.iter().for_each(|swap| {
                    self.project
                        .set(&swap.path, swap.to.clone().unwrap_or_default())
                });
                let was_open = std::mem::replace(&mut self.item, open);
                (
                    Some(Entry::Drafts(
                        swaps.into_iter().map(Swap::reversed).collect(),
                        was_open,
                    )),
                    Ok(()),
                )
            }
            Entry::Story(mut story) => match brought_to(&story.now, self.society()) {
                Ok(society) => {
                    story.follow(society);
                    self.story_changed = true;
                    self.invalidate();
                    (
                        Some(Entry::Story(std::mem::replace(&mut self.story, story))),
                        Ok(()),
                    )
                }
                Err(error) => (None, Err(error.to_string())),
            },
        }
    }
}
