//! What an editor says about the text under the pointer.

use std::ops::Range;

use cif_core::{
    Access, Occurrence, Rulebook, SymbolKind,
    language::{Holds, Shape},
};

use super::{
    Analysis,
    reading::{
        markdown::{field_doc, plain},
        site::Site,
        tree::{Kind, Node, Tree},
        vocabulary::{Sort, Term},
    },
};

/// The file in which a condition is compiled by itself. No file that starts so is ever read.
const SCRATCH: &str = "~hover.ron";

/// Something to say about a stretch of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hover {
    /// What it is about.
    pub range: Range<usize>,
    /// What to show.
    pub markdown: String,
}

/// Documents the item or field at a byte offset, or describes the name there. If the world
/// compiles, it also puts a rule or a condition into words.
pub fn hover(analysis: &Analysis, path: &str, offset: usize) -> Option<Hover> {
    let text = analysis.text(path)?;
    let tree = Tree::read(text);
    let site = Site::find(&tree, offset);

    let named = analysis
        .symbols()
        .at(path, offset)
        .map(|it| symbol(analysis, it));
    let placed = site.and_then(|site| structure(analysis, path, text, &site));
    match (named, placed) {
        (Some(mut named), Some(placed)) => {
            named.markdown = format!("{}\n\n{}", named.markdown, placed.markdown);
            Some(named)
        }
        (named, placed) => named.or(placed),
    }
}

fn symbol(analysis: &Analysis, occurrence: &Occurrence) -> Hover {
    let symbol = &occurrence.symbol;
    let is_meant = |term: &&Term| {
        let is_of_kind = match term.sort {
            Sort::Flag | Sort::Number => symbol.category.as_deref() == Some(term.category.as_str()),
            Sort::Group => symbol.kind == SymbolKind::Group,
            Sort::Condition => symbol.kind == SymbolKind::Condition,
            Sort::Quantity => symbol.kind == SymbolKind::Quantity,
            Sort::Storyline => symbol.kind == SymbolKind::Storyline,
            // Many storylines have a stage of one id.
            Sort::Stage => false,
            Sort::Signal | Sort::Cue => symbol.kind == SymbolKind::Signal,
        };
        is_of_kind && term.id == symbol.name.as_str()
    };
    let term = analysis.vocabulary().terms.iter().find(is_meant);

    let detail = term.map_or_else(|| format!("{:?}", symbol.kind).to_lowercase(), Term::detail);
    let mut paragraphs = vec![format!("**{}**: {}", plain(&symbol.name), plain(&detail))];
    paragraphs.extend(
        term.map(|term| plain(&term.says))
            .filter(|says| !says.is_empty()),
    );
    if let Some(term) = term.filter(|term| !term.formula.is_empty()) {
        paragraphs.push(format!("Worked out as: {}", plain(&term.formula)));
    }

    let symbols = analysis.symbols();
    if let Some(definition) = symbols.definition(symbol.id) {
        let all = symbols.occurrences_of(symbol.id);
        let uses = all.filter(|it| it.access != Access::Definition).count();
        let place = &definition.place;
        paragraphs.push(format!(
            "Defined in {}, line {}. Uses: {uses}.",
            plain(place.path()),
            place.line()
        ));
    }

    Hover {
        range: occurrence.place.range(),
        markdown: paragraphs.join("\n\n"),
    }
}

fn structure(analysis: &Analysis, path: &str, text: &str, site: &Site) -> Option<Hover> {
    let node = site.on?;
    let head = node.start..node.start + node.text.len();

    let (range, doc, words) = match (site.holds, node.kind) {
        (None, Kind::Word) => {
            let &(shape, record) = site.records.last()?;
            let field = shape.field(node.text)?;
            let doc = format!("**{}**: {}", field.name, field_doc(field));
            (head, Some(doc), rule_words(analysis, path, shape, record))
        }
        (Some(holds), Kind::Record) => {
            let shape = holds.shape(node.text)?;
            let doc = format!("**{}**: {}", shape.title, shape.doc);
            (head, Some(doc), rule_words(analysis, path, shape, node))
        }
        (Some(Holds::Condition | Holds::Event), Kind::Text) => {
            let &(shape, record) = site.records.last()?;
            let words = rule_words(analysis, path, shape, record);
            let words = words.or_else(|| condition_words(analysis, text, node));
            (node.inside.clone(), None, words)
        }
        _ => return None,
    };

    let words = words.filter(|words| !words.is_empty());
    let words = words.map(|words| format!("In words: {}", plain(&words)));
    let paragraphs: Vec<String> = doc.into_iter().chain(words).collect();
    (!paragraphs.is_empty()).then(|| Hover {
        range,
        markdown: paragraphs.join("\n\n"),
    })
}

/// The conditions and weights of a record in words, if it is a rule or a trigger.
fn rule_words(analysis: &Analysis, path: &str, shape: &Shape, record: &Node) -> Option<String> {
    if shape.name != "Trigger" && shape.field("per").is_none() {
        return None;
    }

    let extent = record.start..record.inside.end;
    let mut rules = analysis.rulebook()?.rules().into_iter();
    let rule = rules
        .find(|rule| rule.place.path() == path && extent.contains(&rule.place.range().start))?;

    let weights = weight_words(analysis.text(path)?, record);
    if weights.is_empty() {
        return Some(rule.english);
    }
    let fading = match record.text_of("fade") {
        "true" => ", fading with age",
        _ => "",
    };
    Some(format!("{}: {weights}{fading}", rule.english))
}

/// What a rule adds, as far as its own fields tell.
fn weight_words(text: &str, record: &Node) -> String {
    let weight = record.field("weight").map(|it| signed(text, it));
    let weight = weight.unwrap_or_default();
    let mut added: Vec<String> = Vec::new();
    match record.field("wants") {
        Some(wants) if wants.kind == Kind::Map => {
            for entry in &wants.entries {
                if let (Some(intent), Some(value)) = (entry.name(), &entry.value) {
                    added.push(format!("{} to {intent}", signed(text, value)));
                }
            }
        }
        _ if weight.is_empty() => {}
        Some(wants) if wants.kind == Kind::Text => {
            added.push(format!("{weight} to {}", wants.text))
        }
        _ => added.push(weight),
    }

    let added = added.join(" and ");
    match record.text_of("per") {
        "" if added.is_empty() => added,
        "" => format!("adds {added}"),
        per if added.is_empty() => format!("counts {per} times"),
        per => format!("adds {added}, times {per}"),
    }
}

/// A number, with the sign that the tree leaves out.
fn signed(text: &str, number: &Node) -> String {
    if text[..number.start].ends_with('-') {
        format!("-{}", number.text)
    } else {
        number.text.to_owned()
    }
}

/// The engine words only whole rules, so any other condition is compiled as a trigger's.
fn condition_words(analysis: &Analysis, text: &str, string: &Node) -> Option<String> {
    if analysis.diagnostics().has_errors() {
        return None;
    }

    let opening = &text[string.start..string.inside.start];
    let fence = opening.trim_matches(['r', '"']);
    let literal = format!("{opening}{}\"{fence}", string.text);
    let scratch = format!(
        "[Signal(name: \"hovered_over\"), Trigger(when: [{literal}], then: [\"emit hovered_over\"])]"
    );

    let rulebook = Rulebook::compile(analysis.sources().clone().with(SCRATCH, scratch)).ok()?;
    let rule = rulebook
        .rules()
        .into_iter()
        .find(|rule| rule.place.path() == SCRATCH)?;
    Some(rule.english)
}
