//! Generated sentences, against what a person would say.

use cif_core::{Profile, Question, Report, Society};

use crate::harness::{check_errors, members, run, set, society};

const WORDS: &str = r#"Flags(name: "type", types: ["loner", "fears_herons", "has_car", "in_trouble", "clever"]),
Flags(name: "kin", direction: Directed, types: ["parent", "met", "envies", "scared", (id: "loathes", says: "{a} cannot stand {b}")]),
Flags(name: "style", of: Items, types: [(id: "edgy", says: "{a} worry parents")]),
Flags(name: "habit", types: [
    (id: "stubborn", says: "{a} does not budge"),
    (id: "joker", says: "{a} cannot resist a joke"),
    (id: "vengeful", says: "{a} always gets even"),
    (id: "messy", says: "{a's} hair is a mess"),
    (id: "planner", says: "{a} {a:plans/plan} ahead"),
    (id: "failed", says: "{a} has failed a test"),
    (id: "dour", says: "{a} rarely smiles"),
    (id: "vain", says: "{a} has to admire {a:themself}"),
    (id: "french", says: "{a} parle français"),
    (id: "calm", says: "{a} is calm", says_not: "{a} is in a state"),
]),
Flags(name: "deed", direction: Directed, duration: 0, types: ["insulted", (id: "robbed", says: "{a} stole from {b}")]),
Group(id: "unkind", types: ["insulted", "robbed"]),
Condition(id: "provoked", roles: ["x", "y"], says: "{y} has provoked {x}", any: [["mean(y, x) ever"]]),
Condition(id: "is_wary", roles: ["x"], any: [["shy(x)"]]),
Exchange(name: "Ask Out", intent: "start dating", then: ["dating(i, r)"]),"#;

/// Checks a table with a line for each row: `INPUT => SENTENCE`. It reports every wrong row.
#[track_caller]
fn check_table(table: &str, said: impl Fn(&str) -> String) {
    let mut wrong = Vec::new();
    for row in table.lines().map(str::trim).filter(|row| !row.is_empty()) {
        let (input, expected) = row.split_once(" => ").expect("a row should have an arrow");
        let said = said(input);
        if said != expected {
            wrong.push(format!("{input} => {said}"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

/// The reason for a rule with no `why`, in which Ada and Bo are the pair.
fn reason(conditions: &str) -> String {
    let rule = format!(r#"{WORDS} Rule(when: [{conditions:?}], wants: "raise cool", weight: 1),"#);
    let society = society(&rule);
    let text = society.rulebook().rules().remove(0).english;
    text.replace("[i]", "Ada").replace("[r]", "Bo")
}

#[test]
fn flags_and_their_denials() {
    check_table(
        "shy(i) => Ada is shy
        not shy(i) => Ada is not shy
        loner(i) => Ada is a loner
        clever(i) => Ada is clever
        in_trouble(i) => Ada is in trouble
        not fears_herons(i) => Ada does not fear herons
        not has_car(i) => Ada does not have a car
        not has(i, @roses) => Ada does not have roses
        likes(i, @roses) => Ada likes roses
        crush_on(i, r) => Ada has a crush on Bo
        parent(i, r) => Ada is Bo's parent
        not met(i, r) => Ada has not met Bo
        not envies(i, r) => Ada does not envy Bo
        not dating(i, r) => Ada and Bo are not dating
        not stubborn(i) => Ada budges
        not joker(i) => Ada can resist a joke
        not vengeful(i) => Ada does not always get even
        not messy(i) => Ada's hair is not a mess
        not planner(i) => Ada does not plan ahead
        not failed(i) => Ada has not failed a test
        not calm(i) => Ada is in a state
        not dour(i) => It is not true that Ada rarely smiles
        stopped vain(@ada) ever => Ada stopped having to admire herself
        scared(i, r) => Ada is scared of Bo
        not french(i) => It is not true that Ada parle français
        feeling_bad(i) => Ada is feeling bad
        not feeling_bad(i) => Ada is not feeling bad
        shy(i) and loyal(r) and enemies(i, r) => Ada is shy, Bo is loyal and Ada and Bo are enemies",
        reason,
    );
}

#[test]
fn windows_and_changes() {
    check_table(
        "mean(r, i) within 5 => Bo was mean to Ada in the last 5 steps
        mean(r, i) ever => Bo was mean to Ada
        insulted(r, i) 3 ago => Bo insulted Ada 3 steps ago
        flirted(r, i) 2..4 ago => Bo flirted with Ada between 2 and 4 steps ago
        unkind(r, i) within 1 => Bo was unkind to Ada this step or the last
        never robbed(r, i) => Bo never stole from Ada
        never mean(r, i) within 9 => Bo was never mean to Ada in the last 9 steps
        sad(i) ever => Ada was sad at some point
        likes(i, @roses) 2.. ago => Ada liked roses 2 or more steps ago
        not friends(i, r) within 3 => Ada was not friends with Bo in the last 3 steps
        never planner(i) => Ada never planned ahead
        started enemies(i, r) within 3 => Ada and Bo became enemies in the last 3 steps
        started dating(i, r) ever => Ada and Bo started dating
        stopped dating(i, r) ever => Ada and Bo stopped dating
        stopped friends(i, r) within 2 => Ada stopped being friends with Bo in the last 2 steps
        not started dating(i, r) within 2 => Ada and Bo never started dating in the last 2 steps
        started envies(i, r) ever => Ada came to envy Bo
        stopped likes(i, @roses) ever => Ada stopped liking roses
        stopped has(i, @roses) ever => Ada lost roses
        started feeling_bad(i) ever => Ada started feeling bad
        rose warmth(i, r) within 2 => Ada's warmth toward Bo rose in the last 2 steps
        fell warmth(i, r) by 20 ever => Ada's warmth toward Bo fell by 20 or more
        never warmth(i, r) > 80 => Ada's warmth toward Bo was never above 80
        played 'Ask Out'(i, r) ever => Ada tried “Ask Out” on Bo
        played 'Ask Out'(i, r) rejected within 5 => Bo rejected Ada's “Ask Out” in the last 5 steps
        never played 'Ask Out'(i, r) accepted => Bo never accepted Ada's “Ask Out”
        mean(r, i) then nice(i, r) => Bo was mean to Ada, then Ada was nice to Bo",
        reason,
    );
}

#[test]
fn quantities_and_other_people() {
    check_table(
        "warmth(i, r) > 60 => Ada's warmth toward Bo is above 60
        not warmth(i, r) > 60 => Ada's warmth toward Bo is at most 60
        cool(i, r) < cool(r, i) - 20 => Ada's cool toward Bo is below Bo's cool toward Ada minus 20
        dating(i, _) => Ada is dating someone
        not enemies(i, _) => Ada is not enemies with anyone
        not knows(i, sad(_)) => Ada does not know that anyone is sad
        not loathes(i, _) => Ada can stand anyone
        never cool(i, _) > 60 within 0 => Ada's cool toward everyone is at most 60
        times(insulted(i, _)) == 0 => Ada never insulted anyone
        count(y: has(i, y) and edgy(y)) >= 1 => Ada has something that worries parents
        not angry_at(_, i) => Nobody is angry at Ada
        never mean(_, i) within 4 => Nobody was mean to Ada in the last 4 steps
        has(i, _) => Ada has something
        count(y: friends(i, y)) >= 2 => Ada is friends with at least 2 people
        count(y: envies(y, i)) > 2 => More than 2 people envy Ada
        count(y: friends(i, y) and shy(y)) == 1 => Ada is friends with exactly 1 person who is shy
        count(y: has(i, y) and romantic(y)) == 0 => Ada does not have anything that is romantic
        count(y: friends(i, y) and friends(r, y)) >= 2 => At least 2 people fit this: Ada is friends with them and Bo is friends with them
        count(y: friends(i, y)) > count(y: envies(y, i)) => The number of people that Ada is friends with is above the number of people who envy Ada
        average(y: warmth(y, i)) > 60 => The average of people's warmth toward Ada is above 60
        average(y: warmth(y, r) if shy(y)) < 40 => The average of people's warmth toward Bo (counting people who are shy) is below 40
        times(mean(_, i) within 9) >= 3 => Someone was mean to Ada at least 3 times in the last 9 steps
        times(nice(r, i)) == 1 => Bo was nice to Ada exactly once
        r is not @cy => Bo is not Cy
        not provoked(i, r) => Bo has not provoked Ada
        not is_wary(i) => Ada is not wary
        knows(r, robbed(i, @cy)) => Bo knows that Ada stole from Cy
        not heard(r, i, sad(@cy)) => Bo has not heard from Ada that Cy is sad",
        reason,
    );
}

#[test]
fn refusals() {
    let mut society = society(WORDS);
    set(
        &mut society,
        "friends(@ada, @bo) and sad(@ada) and mean(@bo, @ada)",
    );
    check_table(
        "shy(@ada) => Ada is not shy
        not sad(@ada) => Ada is sad
        dating(@ada, _) => Ada is not dating anyone
        not friends(@ada, _) => Ada is friends with someone
        nice(@bo, @ada) within 3 => Bo was never nice to Ada in the last 3 steps
        friends(@ada, x) and shy(x) => Ada is not friends with anyone who is shy
        friends(@ada, x) and cool(@ada, x) > 60 => nobody fits; for instance, Ada's cool toward Bo is 50, and needs to be above 60
        friends(x, y) and dating(x, y) => there are no x and y such that x is friends with y and x and y are dating
        cool(@ada, @bo) == 9 => Ada's cool toward Bo is 50, and needs to be 9
        cool(@ada, @bo) > 60 ever => Ada's cool toward Bo was never above 60, and is 50 now
        cool(@ada, @bo) > cool(@bo, @ada) => Ada's cool toward Bo is 50, and needs to be above Bo's cool toward Ada (50)
        count(y: friends(@ada, y)) >= 2 => the number of people that Ada is friends with is 1, and needs to be at least 2
        times(mean(@bo, @ada)) > 1 => the number of times that Bo was mean to Ada is 1, and needs to be more than 1
        average(y: cool(y, @ada) if shy(y)) > 1 => the average of people's cool toward Ada (counting people who are shy) has no value
        nice(@ada, @bo) then mean(@bo, @ada) => it never happened that Ada was nice to Bo, then Bo was mean to Ada
        provoked(@bo, @ada) => Ada has not provoked Bo",
        |conditions| society.why_false(&Question::new(conditions)).unwrap().unwrap(),
    );
}

#[test]
fn changes() {
    let mut start = society(WORDS);
    set(
        &mut start,
        "has(@ada, @roses) and dating(@ada, @bo) and calm(@ada)",
    );
    check_table(
        "loner(@ada) => Ada is a loner
        not has(@ada, @roses) => Ada no longer has roses
        not dating(@ada, @bo) => Ada and Bo are no longer dating
        not calm(@ada) => Ada is in a state
        insulted(@ada, @bo) => Ada insulted Bo
        warmth(@ada, @bo) = 45 => Ada's warmth toward Bo fell by 5",
        |effect| {
            let mut society = start.clone();
            let played = society.report(&Report::new("test", [effect])).unwrap();
            society.describe(&played.happening.changes[0])
        },
    );
}

/// What Ada says to someone of this name, whom she envies and dates, once she has cheered up.
fn line_to(name: &str, text: &str) -> String {
    let mut society: Society = society(&format!(
        r#"{WORDS} Exchange(name: "Talk", intent: "raise cool", scene: [Say(i, "{text}")]),"#
    ));
    society.join(Profile::new("gus", name)).unwrap();
    set(
        &mut society,
        "envies(@ada, @gus) and dating(@gus, @ada) and sad(@ada)",
    );
    run(&mut society, "step 3");
    let [ada, gus] = members(&society, ["ada", "gus"]);
    let offer = society
        .offer(&cif_core::Move::new(ada, gus, "Talk"))
        .unwrap();
    offer.preview().unwrap()[0].scene.lines[0]
        .text
        .replace('\n', "\\n")
}

#[test]
fn capitals_and_spaces() {
    check_table(
        r"Hi.\n{r:they} left. => Hi.\nThey left.
        (Sigh.) {r:they} sat. => (Sigh.) They sat.
        ¡{r:they} ran! ¿{r:they}? => ¡They ran! ¿They?
        « Oh ! » {r:they} ran. => « Oh ! » They ran.
        No.  '{r:they} did?' => No.  'They did?'
        — {r:they} did. => — They did.
        そう。{r:they} => そう。They
        Well... {r:they} did, e.g. {r:they} ran. => Well... they did, e.g. they ran.
        So ({r:they} said) it is. => So (they said) it is.
        {wow|wow}. {if envies(i, r): fine}. => Wow. Fine.
        I am {if shy(i): very} glad. => I am glad.
        I am glad {if shy(i): too}, {r}. => I am glad, Gus.
        ({if shy(i): very} glad {if shy(i): too}) => (glad)
        Hi. {if shy(i): Um.} {if sad(i): Oh.} {r:they} left. => Hi. They left.
        Hi, {if shy(i): you}. '{if shy(i): Oh} hi' => Hi. 'hi'
        At 5 p.m. {or so|or so}. => At 5 p.m. or so.
        I { am | am } glad. => I am glad.
        { {r}, hi|{r}, hi}. => Gus, hi.
        {@roses's} smell, {r’s} too. => Roses' smell, Gus’s too.
        {recall envies(i, r)}. => I envy you.
        {recall started dating(i, r)}. => I started dating you.
        When {recall sad(i)}. => When I was sad.",
        |text| line_to("Gus", text),
    );
}

#[test]
fn names_in_any_script() {
    check_table(
        "ǆemal => ǅemal, ǆemal's, ǆemal.
        ßeta => Sseta, ßeta's, ßeta.
        ნინო => ნინო, ნინო's, ნინო.
        élodie => Élodie, élodie's, élodie.
        Bo Jr. => Bo Jr., Bo Jr.'s, Bo Jr.
        Rosie's => Rosie's, Rosie's, Rosie's.",
        |name| line_to(name, "{r}, {r's}, {r}."),
    );
}

#[test]
fn a_choice_that_opens_with_a_tag_is_shown_how() {
    check_errors(
        r#"Exchange(name: "Talk", intent: "raise cool", scene: [Say(i, "{{r§}, hi|Hi}.")]),"#,
        &["write `{ {r}, hi|Hi}`"],
    );
}

#[test]
fn a_reason_names_those_in_its_roles() {
    let mut society = society(
        r#"Rule(when: ["started enemies(r, o) within 3", "not angry_at(o, @fay)"], wants: "raise cool", weight: 1),"#,
    );
    set(&mut society, "enemies(@bo, @cy)");
    assert_eq!(
        run(&mut society, "why ada bo raise cool"),
        "+1 Bo and Cy became enemies in the last 3 steps and Cy is not angry at Fay"
    );
}
