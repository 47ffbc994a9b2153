//! Panels that open over a screen, one at a time.

pub(crate) mod causes;
pub(crate) mod feed;
pub(crate) mod goals;
mod map;
mod menu;
mod offer;
mod quiz;
mod saves;
mod settings;
pub(crate) mod sheet;
mod timeline;
pub(crate) mod yearbook;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_cif::cif::{MemberId, Name};
use bevy_cif_workbench::Workbench;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Color32, Id, Modal, RichText, Sense, Ui, Vec2},
};

use crate::{
    school::NewStory,
    storage::Slot,
    ui::{
        Canvas, Easel, Frame, Layer,
        theme::{self, PAPER, icons},
        widgets,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Layer::Overlay));
}

/// The panel that is open. Insert it to open one, and remove it to close it.
#[derive(Resource, Clone, PartialEq)]
pub(crate) enum Overlay {
    Menu,
    Settings,
    Saves,
    Damaged {
        slot: Slot,
        cause: String,
    },
    /// Asks whether to go on from an autosave, or start again.
    Resume {
        slot: Slot,
        afresh: NewStory,
    },
    Goals,
    Sheet(MemberId),
    /// The key of the number that it shows, or none for bonds.
    Map(Option<Name>),
    Timeline,
    /// How the happening with this id came about.
    Causes(i64),
    Yearbook,
    Feed,
    /// An exchange, and which of its castings is picked.
    Offer(Name, usize),
    MoreOffers,
    /// Asks for a quiz's number, and holds what has been typed.
    Quiz(String),
    /// Shows while the quiz with this number is being made.
    SettingQuiz(u64),
}

/// Runs the system of whichever panel is open, with what that needs to know.
fn draw(world: &mut World) -> Result {
    let Some(overlay) = world.resource::<Frame>().overlay.clone() else {
        return Ok(());
    };
    match overlay {
        Overlay::Menu => world.run_system_cached(menu::draw)?,
        Overlay::Settings => world.run_system_cached(settings::draw)?,
        Overlay::Saves => world.run_system_cached(saves::list)?,
        Overlay::Damaged { slot, cause } => {
            world.run_system_cached_with(saves::damaged, (slot, cause))?
        }
        Overlay::Resume { slot, afresh } => {
            world.run_system_cached_with(saves::resume, (slot, afresh))?
        }
        Overlay::Goals => world.run_system_cached(goals::draw)?,
        Overlay::Sheet(member) => world.run_system_cached_with(sheet::draw, member)?,
        Overlay::Map(network) => world.run_system_cached_with(map::draw, network)?,
        Overlay::Timeline => world.run_system_cached(timeline::draw)?,
        Overlay::Causes(id) => world.run_system_cached_with(causes::draw, id)?,
        Overlay::Yearbook => world.run_system_cached(yearbook::draw)?,
        Overlay::Feed => world.run_system_cached(feed::draw)?,
        Overlay::Offer(exchange, casting) => {
            world.run_system_cached_with(offer::details, (exchange, casting))?
        }
        Overlay::MoreOffers => world.run_system_cached(offer::more)?,
        Overlay::Quiz(number) => world.run_system_cached_with(quiz::ask, number)?,
        Overlay::SettingQuiz(number) => world.run_system_cached_with(quiz::wait, number)?,
    }
}

/// Draws the frame of a panel.
#[derive(SystemParam)]
struct Panel<'w, 's> {
    easel: Easel<'w, 's>,
    commands: Commands<'w, 's>,
}

impl Panel<'_, '_> {
    fn show(
        &mut self,
        heading: &str,
        size: Vec2,
        contents: impl FnOnce(&mut Ui, Canvas, &mut Commands),
    ) -> Result {
        let (ui, mut canvas) = self.easel.open("overlay")?;
        canvas.listening = true;

        let id = Id::new(("overlay", heading));
        let modal = Modal::new(id)
            .area(Modal::default_area(id).fade_in(false))
            .frame(theme::panel(PAPER).inner_margin(16))
            .backdrop_color(Color32::from_black_alpha(130));
        let response = modal.show(ui.ctx(), |ui| {
            let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
            widgets::within(ui, rect, |ui| {
                let close = ui.horizontal(|ui| {
                    ui.label(RichText::new(heading).font(theme::title_font(26.0)));
                    widgets::from_right(ui, |ui| widgets::button(ui, icons::X_CIRCLE, "Close"))
                });
                ui.add_space(4.0);
                contents(ui, canvas, &mut self.commands);
                close.inner.clicked()
            })
        });
        if response.inner || response.should_close() {
            close(&mut self.commands);
        }
        Ok(())
    }
}

fn close(commands: &mut Commands) {
    commands.remove_resource::<Overlay>();
}

pub(crate) fn open_workbench(world: &mut World) {
    world.resource_mut::<Workbench>().open();
}
