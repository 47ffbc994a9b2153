//! Gender, number, case and person; plurals; elision and contraction.

use cif_core::{Profile, Pronouns, Society};

use super::{ask, edited, said, speech, story_in, translated};
use crate::harness::{check_errors, members, set};

const MERCHANT: &str = r#"Character(id: "merchant", name: "the merchant", pronouns: He),"#;
const COINS: &str = r#"Numbers(name: "purse", min: -10, max: 1000, default: 0, types: ["coins"]),"#;
const ROBBERY: &str = r#"Exchange(name: "Rob", intent: "lower warmth", threshold: -100, then: ["mean(i, r)"], retold: "{i} robbed {r}"),"#;

/// What each pair says of Ada's robbing a victim.
fn recalls(mut society: Society, victim: &str, pairs: [(&str, &str); 4]) -> [String; 4] {
    ask(&mut society, &format!("play ada {victim} Rob"));
    pairs.map(|(speaker, addressee)| said(&society, speaker, addressee))
}

#[test]
fn french_recalls_a_happening_as_i_you_or_a_name() {
    let items = format!("{ROBBERY}{}", speech("{recall mean(_, _)}!"));
    let pairs = [
        (
            "{i} robbed {r}",
            "{i} {r:me} {i:avoir} volé{r:me_e} {r:cod}",
        ),
        ("{recall mean(_, _)}!", "{recall mean(_, _)} !"),
    ];
    let society = story_in(translated(&items, "fr", &pairs), "fr");

    assert_eq!(
        recalls(
            society,
            "di",
            [("di", "ada"), ("ada", "di"), ("ada", "bo"), ("di", "bo")]
        ),
        [
            "Tu m’as volée !",
            "Je t’ai volée !",
            "J’ai volé Di !",
            "Ada m’a volée !"
        ]
    );
}

#[test]
fn german_recalls_in_each_case() {
    let items = format!("{MERCHANT}{ROBBERY}{}", speech("{recall mean(_, _)}!"));
    let pairs = [
        (
            "the merchant",
            "der Händler | akk=den Händler | dat=dem Händler",
        ),
        (
            "{i} robbed {r}",
            "{i} {i:ist} zu {r:dat} gegangen und {i:hat} {r:akk} bestohlen",
        ),
        ("{recall mean(_, _)}!", "{recall mean(_, _)}!"),
    ];
    let society = story_in(translated(&items, "de", &pairs), "de");

    assert_eq!(
        recalls(
            society,
            "merchant",
            [
                ("merchant", "ada"),
                ("ada", "merchant"),
                ("bo", "cy"),
                ("bo", "ada")
            ]
        ),
        [
            "Du bist zu mir gegangen und hast mich bestohlen!",
            "Ich bin zu dir gegangen und habe dich bestohlen!",
            "Ada ist zum Händler gegangen und hat den Händler bestohlen!",
            "Du bist zum Händler gegangen und hast den Händler bestohlen!",
        ]
    );
}

#[test]
fn french_joins_words_only_where_a_tag_meets_them() {
    let items = format!("{MERCHANT}{}", speech("About {r}."));
    let line = "De {r}, je parle {r:coi}, et c’est bon de {r:le} voir, de le avoir.";
    let pairs = [
        ("About {r}.", line),
        ("the merchant", "le marchand"),
        ("Ed", "Hugo | unjoined"),
    ];
    let society = story_in(translated(&items, "fr", &pairs), "fr");

    assert_eq!(
        said(&society, "bo", "merchant"),
        "Du marchand, je parle au marchand, et c’est bon de le voir, de le avoir."
    );
    assert_eq!(
        said(&society, "bo", "ada"),
        "D’Ada, je parle à Ada, et c’est bon de la voir, de le avoir."
    );
    assert!(said(&society, "bo", "ed").starts_with("De Hugo, je parle à Hugo,"));
}

#[test]
fn words_agree_with_things_topics_and_phrases() {
    let line = "{bye}: {some x: has(r, x)}";
    let items = format!(
        r#"Phrases({{"bye": "glad to meet you"}}), Start(["has(@bo, @roses)"]), {}"#,
        speech(line)
    );
    let pairs = [
        ("roses", "roses | f pl"),
        (
            "glad to meet you",
            "ravi{speaker:e}, {addressee: f=madame|monsieur}",
        ),
        (line, "{bye} : {x:un}, {x:il} {x:être} joli{x:e}"),
    ];
    let society = story_in(translated(&items, "fr", &pairs), "fr");
    assert_eq!(
        said(&society, "ada", "bo"),
        "Ravie, monsieur : des roses, elles sont jolies"
    );
}

#[test]
fn a_newcomer_has_the_usual_forms_and_a_spawned_name_is_translated() {
    let items = format!(
        r#"Template(id: "guard", names: {{"Guard": She}}), {}"#,
        speech("Of {r}.")
    );
    let pairs = [
        ("Of {r}.", "Cher{r: f=e|} ami{r:e} de {r}."),
        ("Guard", "Archère"),
    ];
    let mut society = story_in(translated(&items, "fr", &pairs), "fr");
    let mut anne = Profile::new("anne", "Anne");
    anne.pronouns = Pronouns::She;
    society.join(anne).unwrap();
    let [first, second] = [(); 2].map(|()| society.spawn("guard").unwrap());

    assert_eq!(said(&society, "bo", "anne"), "Chere amie d’Anne.");
    assert_eq!(society.name(first), "Archère");
    assert_eq!(society.name(second), "Archère II");
    assert_eq!(
        said(&society, "bo", &society.profile(second).unwrap().id),
        "Chere amie d’Archère II."
    );
}

#[test]
fn russian_has_cases_and_three_plurals() {
    let line = "I gave {r} {= coins(i)} coins.";
    let russian = r#"Language(id: "ru", genders: {"m": [He], "f": [She]}, forms: {
        "name": "1=я|2=ты|*", "acc": "1=меня|2=тебя", "dat": "1=мне|2=тебе", "л": "pl=ли|f=ла|л",
    }),"#;
    let recall = r#"Exchange(name: "Recall", intent: "raise cool", threshold: -100, scene: [Say(i, "{recall mean(_, _)}!")]),"#;
    let items = format!("{russian}{COINS}{ROBBERY}{recall}{}", speech(line));
    let pairs = [
        ("Ada", "Ада | acc=Аду | dat=Аде"),
        ("Bo", "Борис | acc=Бориса | dat=Борису"),
        (
            line,
            "Я да{i:л} {r:dat} {= coins(i)} {= coins(i): one=монету|few=монеты|many=монет}.",
        ),
        ("{i} robbed {r}", "{i} обокра{i:л} {r:acc}"),
        ("{recall mean(_, _)}!", "{recall mean(_, _)}!"),
    ];
    let mut society = story_in(translated(&items, "ru", &pairs), "ru");

    assert_eq!(said(&society, "bo", "ada"), "Я дал Аде 0 монет.");
    for (coins, word) in [
        (1, "монету"),
        (2, "монеты"),
        (5, "монет"),
        (11, "монет"),
        (21, "монету"),
        (104, "монеты"),
        (-1, "монету"),
    ] {
        set(&mut society, &format!("coins(@ada) = {coins}"));
        assert_eq!(
            said(&society, "ada", "bo"),
            format!("Я дала Борису {coins} {word}.")
        );
    }

    ask(&mut society, "play ada bo Rob");
    assert!(ask(&mut society, "history").contains("Ада обокрала Бориса"));
    assert!(ask(&mut society, "play bo ada Recall").contains("Борис: Ты обокрала меня!"));
    assert!(ask(&mut society, "play ada bo Recall").contains("Ада: Я обокрала тебя!"));
}

#[test]
fn japanese_gains_no_spaces_or_capitals() {
    let line = "{Hello|Hi}, {r}. {recall mean(_, _)}. I have {= coins(i)}.";
    let japanese = r#"Language(id: "ja", forms: {"name": "1=私|2=あなた|*"}),"#;
    let storyline = r#"Storyline(id: "feud", stages: [(id: "one", on: "mean(a, b)"), (id: "two", on: "mean(b, a)")]),"#;
    let items = format!("{japanese}{COINS}{ROBBERY}{storyline}{}", speech(line));
    let pairs = [
        ("Ada", "エイダ"),
        ("Bo", "ボー"),
        ("{i} robbed {r}", "{i}は{r}から盗んだ"),
        (
            line,
            "{やあ|やあ}、{r}さん。{recall mean(_, _)}。{= coins(i)}{= coins(i): other=枚}ある。",
        ),
        ("{sentence}.", "{sentence}。"),
        ("{first} {next}", "{first}{next}"),
        (
            "{n: one=A step|{n} steps} later, {clause}",
            "{n}日後、{clause}",
        ),
    ];
    let mut society = story_in(translated(&items, "ja", &pairs), "ja");

    ask(&mut society, "play ada bo Rob");
    assert_eq!(
        said(&society, "bo", "ada"),
        "やあ、エイダさん。あなたは私から盗んだ。0枚ある。"
    );
    ask(&mut society, "play bo ada Rob");
    let feud = society.storylines().next().unwrap();
    assert_eq!(
        society.retell_storyline(feud).unwrap(),
        "エイダはボーから盗んだ。1日後、ボーはエイダから盗んだ。"
    );
}

#[test]
fn a_capital_follows_its_language() {
    let pairs = [("{r} is here.", "{r} burada."), ("Ed", "imam")];
    let society = story_in(translated(&speech("{r} is here."), "tr", &pairs), "tr");
    assert_eq!(said(&society, "bo", "ed"), "İmam burada.");
}

#[test]
fn a_world_can_be_written_in_french_and_translated_into_english() {
    let items = r#"World(format: 1, language: "fr"),
        Language(id: "fr", genders: {"m": [He], "f": [She]}, forms: {"name": "1=je|2=tu|*", "avoir": "1=ai|2=as|a"},
            contractions: {"de le": "du"}, elisions: {"de": "d’", "je": "j’"}, vowels: "aeiou"),
        Character(id: "merchant", name: "le marchand", pronouns: He),
        Exchange(name: "Rob", intent: "lower warmth", threshold: -100, then: ["mean(i, r)"], retold: "{i} {i:avoir} ri de {r}"),"#;
    let line = "{recall mean(_, _)}, {r: f=madame|monsieur} !";
    let items = format!("{items}{}", speech(line));
    let pairs = [
        ("{i} {i:avoir} ri de {r}", "{i} laughed at {r}"),
        (line, "{recall mean(_, _)}, {r: f=madam|sir}!"),
    ];
    let mut society = story_in(translated(&items, "en", &pairs), "fr");

    ask(&mut society, "play ada merchant Rob");
    assert_eq!(said(&society, "ada", "di"), "J’ai ri du marchand, madame !");
    society.set_locale("en").unwrap();
    assert_eq!(
        said(&society, "merchant", "ada"),
        "You laughed at me, madam!"
    );
}

#[test]
fn a_french_world_tells_the_engine_its_sentences() {
    let items = r#"World(format: 1, language: "fr"),
        Numbers(name: "n", direction: Directed, types: [(id: "estime", says: "l’estime de {a} pour {b}")]),"#;
    let sources = super::with_catalogue(items, "fr");
    assert!(!super::text(&sources, super::FRENCH).contains("l’estime"));

    let mut society = story_in(sources, "fr");
    let told = ask(&mut society, "set estime(@ada, @bo) += 3");
    assert!(
        told.starts_with("* l’estime d’Ada pour Bo ") && !told.contains("rose"),
        "{told}"
    );
}

#[test]
fn english_has_agreements_only_once_it_is_named() {
    let items = format!("{COINS}{}", speech("{= coins(i): one=a coin|some coins}"));
    let named = format!(r#"World(format: 1, language: "en"), {items}"#);
    let mut society = crate::harness::society(&named);
    assert_eq!(said(&society, "ada", "bo"), "Some coins");
    set(&mut society, "coins(@ada) = 1");
    assert_eq!(said(&society, "ada", "bo"), "A coin");

    let plain = crate::harness::society(&speech("{Note: x=1|Note: x=1}"));
    assert_eq!(said(&plain, "ada", "bo"), "Note: x=1");
}

#[test]
fn conditions_are_put_together_from_clauses() {
    let items = r#"Exchange(name: "Speak", intent: "raise warmth", when: ["shy(i)", "warmth(i, r) > 60", "count(x: friends(i, x)) >= 2"], then: ["nice(i, r)"]),"#;
    let pairs = [
        ("{a} is not shy", "{a} ne {a:être} pas timide"),
        ("{a's} warmth toward {b}", "l’affection de {a} pour {b}"),
    ];
    let mut sources = translated(items, "fr", &pairs);
    sources = edited(
        sources,
        super::FRENCH,
        "msgid \"{a} is friends with {b}\"\nmsgstr \"\"",
        "msgid \"{a} is friends with {b}\"\nmsgstr \"{a} {a:être} ami{a:e} avec {b:moi}\"",
    );
    let mut society = story_in(sources, "fr");
    let [ada, bo] = members(&society, ["ada", "bo"]);
    let why_not = |society: &Society| society.why_not(ada, bo, "Speak").unwrap().unwrap();

    assert_eq!(why_not(&society), "Ada n’est pas timide");
    set(&mut society, "shy(@ada)");
    let too_cold = why_not(&society);
    assert!(
        too_cold.starts_with("l’affection d’Ada pour Bo ")
            && too_cold.contains("60")
            && too_cold.contains("50"),
        "{too_cold}"
    );
    set(&mut society, "warmth(@ada, @bo) = 70");
    assert!(
        why_not(&society).contains("Ada est amie avec X"),
        "{}",
        why_not(&society)
    );
}

#[test]
fn a_grammar_is_checked() {
    check_errors(r#"Language(id: §"French, please"),"#, &["a language's tag"]);
    check_errors(
        r#"Language(id: "fr"), Language(id: §"FR"),"#,
        &["already a language"],
    );
    check_errors(
        r#"Language(id: "fr", genders: {§"pl": [He]}),"#,
        &["a feature of every language"],
    );
    check_errors(
        r#"Language(id: "fr", genders: {"f": [She]}, forms: {"e": "§fem=e|"}),"#,
        &["unknown feature `fem`"],
    );
    check_errors(
        r#"Language(id: "fr", forms: {"s": "pl=s|§3 pl=x|"}),"#,
        &["nobody can get these words"],
    );
    check_errors(
        r#"Language(id: "fr", contractions: {§"dele": "du"}),"#,
        &["two words"],
    );
    check_errors(
        r#"§Language(id: "fr", elisions: {"de": "d’"}),"#,
        &["needs `vowels`"],
    );
}

#[test]
fn an_empty_form_leaves_no_space_and_a_capital_can_be_asked_for() {
    let line = "So: {recall mean(_, _)}.";
    let items = format!("{ROBBERY}{}", speech(line));
    let pairs = [
        ("{i} robbed {r}", "{i:omit} on {r:me} vole {r:cod}"),
        (line, "Bref: {^}{recall mean(_, _)}."),
    ];
    let mut society = story_in(translated(&items, "fr", &pairs), "fr");
    ask(&mut society, "play ada bo Rob");
    assert_eq!(said(&society, "ada", "bo"), "Bref: On te vole.");
}

#[test]
fn a_templates_name_is_translated_for_each_gender() {
    let items = r#"Template(id: "man", names: {"the guard": He}), Template(id: "woman", names: {"the guard": She}),"#;
    let blank = super::with_catalogue(items, "fr");
    let entry = |name| format!("\"the guard\"\nmsgstr \"{name}\"");
    let filled = ["le garde", "la garde"].iter().fold(
        super::text(&blank, super::FRENCH).to_owned(),
        |text, name| text.replacen(&entry(""), &entry(name), 1),
    );
    let mut society = story_in(blank.with(super::FRENCH, filled), "fr");
    let [man, woman] = ["man", "woman"].map(|template| society.spawn(template).unwrap());
    assert_eq!(
        [society.name(man), society.name(woman)],
        ["le garde", "la garde II"]
    );
}

#[test]
fn built_in_english_stays_english_in_a_french_world() {
    let items = r#"World(format: 1, language: "fr"),"#;
    let mut society = story_in(
        super::updated(super::with_catalogue(items, "fr"), "en"),
        "en",
    );
    assert_eq!(
        ask(&mut society, "set warmth(@ada, @bo) += 3"),
        "* Ada's warmth toward Bo rose by 3"
    );
}

#[test]
fn a_variety_of_english_keeps_the_built_in_sentences() {
    let items = r#"Exchange(name: "Speak", intent: "raise warmth", when: ["count(x: friends(i, x)) >= 2"], scene: [Say(i, "Color.")]),"#;
    let sources = translated(items, "en_GB", &[("Color.", "Colour.")]);
    let [british, plain] = ["en-GB", "en"].map(|locale| {
        ask(
            &mut story_in(sources.clone(), locale),
            "whynot ada bo Speak",
        )
    });
    assert_eq!(british, plain);
}
