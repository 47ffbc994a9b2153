//! The grammars of languages other than English.

use super::{Field, Holds, Layout, Shape};

const TEXTS: Holds = Holds::Map(&Holds::Text, &Holds::Text);
const HOLDERS: Holds = Holds::List(&Holds::Keyword(&["He", "She", "They", "It"]));

pub(crate) static LANGUAGE: Shape = Shape {
    name: "Language",
    title: "Language",
    doc: "The grammar of a language that the world is written in or translated into.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "id",
            Holds::Text,
            "Its tag, such as `\"fr\"` or `\"pt-BR\"`, which also picks its plural classes.",
        ),
        Field::optional("name", Holds::Text, "What it calls itself, for a menu.")
            .by_default("the id"),
        Field::optional(
            "genders",
            Holds::Map(&Holds::Text, &HOLDERS),
            "Each gender, with the pronouns of those who have it; anyone else has the first.",
        ),
        Field::optional(
            "forms",
            TEXTS,
            "The words for each tag such as `{r:dative}`, by features, with `*` for the name; `{r}` is the form `name`.",
        ),
        Field::optional(
            "contractions",
            TEXTS,
            "What a word and the first word of a name become, as in `\"de le\": \"du\"`.",
        ),
        Field::optional(
            "elisions",
            TEXTS,
            "What a word and its space become before a vowel, as in `\"de\": \"d’\"`.",
        ),
        Field::optional(
            "vowels",
            Holds::Text,
            "The letters before which words are elided.",
        ),
        Field::optional(
            "abbreviations",
            Holds::List(&Holds::Text),
            "Words whose full stop ends no sentence.",
        ),
    ],
};
