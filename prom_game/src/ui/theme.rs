//! The palette, fonts and icons.

use bevy_egui::egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Id,
    Margin, RichText, Shadow, Stroke, Style, TextStyle, Theme, Ui, Visuals, style::ScrollStyle,
    vec2,
};
pub(crate) use egui_phosphor::fill as icons;

pub(crate) const INK: Color32 = Color32::from_rgb(0x24, 0x1b, 0x2f);
pub(crate) const PAPER: Color32 = Color32::from_rgb(0xfd, 0xf6, 0xe7);
pub(crate) const SHADE: Color32 = Color32::from_rgb(0xf0, 0xe3, 0xc8);
pub(crate) const FADED: Color32 = Color32::from_rgb(0x6b, 0x5f, 0x77);
pub(crate) const GOLD: Color32 = Color32::from_rgb(0xff, 0xcf, 0x4d);
pub(crate) const SKY: Color32 = Color32::from_rgb(0xa9, 0xdd, 0xf5);
pub(crate) const PINK: Color32 = Color32::from_rgb(0xff, 0xb3, 0xd1);
pub(crate) const GOOD: Color32 = Color32::from_rgb(0x14, 0x7a, 0x52);
pub(crate) const BAD: Color32 = Color32::from_rgb(0xc2, 0x2f, 0x3f);
pub(crate) const LINE: Stroke = Stroke {
    width: 2.0,
    color: INK,
};

const FONTS: [(&str, &[u8]); 4] = [
    (
        "body",
        include_bytes!("../../../assets/fonts/Nunito-Regular.ttf"),
    ),
    (
        "bold",
        include_bytes!("../../../assets/fonts/Nunito-ExtraBold.ttf"),
    ),
    (
        "title",
        include_bytes!("../../../assets/fonts/Fredoka-SemiBold.ttf"),
    ),
    (
        "hand",
        include_bytes!("../../../assets/fonts/PatrickHand-Regular.ttf"),
    ),
];

/// Sets the style. False until the fonts are ready, which takes egui a frame.
pub(crate) fn apply(context: &Context, text_scale: f32) -> bool {
    let id = Id::new("theme");
    if context.data(|data| data.get_temp::<f32>(id)) != Some(text_scale) {
        context.data_mut(|data| data.insert_temp(id, text_scale));
        context.set_fonts(fonts());
        context.set_theme(Theme::Light);
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.all_styles_mut(|style| restyle(style, text_scale));
    }
    context.fonts(|fonts| fonts.families().contains(&family("hand")))
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    fonts.font_data.insert(
        "icons".to_owned(),
        FontData::from_static(egui_phosphor::Variant::Fill.font_bytes()).into(),
    );
    for (name, bytes) in FONTS {
        fonts
            .font_data
            .insert(name.to_owned(), FontData::from_static(bytes).into());
        let stack = [name.to_owned(), "icons".to_owned()]
            .into_iter()
            .chain(fallbacks.clone())
            .collect();
        fonts.families.insert(
            if name == "body" {
                FontFamily::Proportional
            } else {
                family(name)
            },
            stack,
        );
    }
    fonts
}

fn restyle(style: &mut Style, scale: f32) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(13.0 * scale)),
        (TextStyle::Body, FontId::proportional(15.0 * scale)),
        (
            TextStyle::Button,
            FontId::new(15.0 * scale, family("title")),
        ),
        (
            TextStyle::Heading,
            FontId::new(20.0 * scale, family("title")),
        ),
        (TextStyle::Monospace, FontId::monospace(13.0)),
    ]);
    style.spacing.button_padding = vec2(10.0, 4.0);
    style.spacing.item_spacing = vec2(8.0, 4.0);
    style.spacing.scroll = ScrollStyle {
        foreground_color: true,
        ..ScrollStyle::solid()
    };
    style.interaction.selectable_labels = false;
    style.visuals = Visuals {
        window_fill: PAPER,
        window_stroke: LINE,
        panel_fill: PAPER,
        extreme_bg_color: SHADE,
        ..Visuals::light()
    };
    (
        style.visuals.selection.bg_fill,
        style.visuals.selection.stroke,
    ) = (GOLD, LINE);
    let widgets = &mut style.visuals.widgets;
    let looks = [
        (&mut widgets.noninteractive, PAPER),
        (&mut widgets.inactive, Color32::WHITE),
        (&mut widgets.hovered, GOLD),
        (&mut widgets.active, SKY),
        (&mut widgets.open, GOLD),
    ];
    for (look, fill) in looks {
        (
            look.bg_fill,
            look.weak_bg_fill,
            look.bg_stroke,
            look.fg_stroke,
        ) = (fill, fill, LINE, LINE);
        (look.corner_radius, look.expansion) = (CornerRadius::same(9), 0.0);
    }
    widgets.active.bg_stroke.width = 3.5;
    widgets.noninteractive.bg_stroke = Stroke::new(1.5, SHADE);
}

fn family(name: &str) -> FontFamily {
    FontFamily::Name(name.into())
}

/// A size that follows the player's setting.
pub(crate) fn scaled(ui: &Ui, size: f32) -> f32 {
    size * TextStyle::Body.resolve(ui.style()).size / 15.0
}

pub(crate) fn title_font(size: f32) -> FontId {
    FontId::new(size, family("title"))
}

pub(crate) fn hand_font(size: f32) -> FontId {
    FontId::new(size, family("hand"))
}

pub(crate) fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).family(family("bold"))
}

pub(crate) fn faded(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(FADED)
}

/// A comic panel: flat colour, an ink line and a hard shadow.
pub(crate) fn panel(fill: Color32) -> Frame {
    let shadow = Shadow {
        offset: [3, 4],
        blur: 0,
        spread: 0,
        color: INK,
    };
    Frame::new()
        .fill(fill)
        .stroke(LINE)
        .corner_radius(12)
        .inner_margin(Margin::symmetric(12, 8))
        .shadow(shadow)
}

/// The icon that content names in kebab case.
pub(crate) fn icon(name: Option<&str>) -> &'static str {
    let name = name.unwrap_or_default().to_uppercase().replace('-', "_");
    icons::ICONS
        .iter()
        .find(|(known, _)| *known == name)
        .map_or(icons::CHAT_CIRCLE, |&(_, glyph)| glyph)
}
