//! The plugin in headless apps, one file for each behaviour. It is one binary because linking Bevy is slow.

mod autonomy;
mod budget;
mod cast;
mod change_detection;
mod conversations;
mod events;
mod harness;
mod hot_reload;
mod pace;
mod reach;
mod saves;
mod societies;
mod writes;
