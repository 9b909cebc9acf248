use super::spikes::Flag;
use super::*;
use crate::{Playtest, simulate};
use gridrules_play::bots::Bot;
use gridrules_testing::level;
use serde_json::json;

fn played(name: &str, count: u32, bot: Bot) -> Summary {
    let level =
        level(json!({"game": "match3", "name": name, "end": {"moves": 10}, "goals": [{"collect": 1, "count": count}]}));
    simulate(&level, &Playtest::default().bot(bot).games(100).overtime(5)).unwrap()
}

#[test]
fn a_level_far_below_its_neighbours_is_flagged_and_a_steady_fall_is_not() {
    let flags = |counts: &[u32]| {
        let summaries: Vec<_> = counts.iter().map(|&count| played("same name", count, Bot::Greedy)).collect();
        let campaign = Campaign::new(&summaries);
        campaign.summaries().filter_map(|(at, own)| Some((at, Flag::name(campaign.flag(at, own)?)))).collect::<Vec<_>>()
    };
    assert_eq!(flags(&[15, 16, 35, 17, 18, 500, 19]), [(2, "spike"), (5, "never won")]);
    assert_eq!(flags(&[15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28]), []);
}

#[test]
fn names_stay_text() {
    let names = ["<script>alert(1)</script>", "\"><img src=x>", "=1+1", " @SUM(A1)", "\t-2", "a,\"b\"\n=c"];
    let summaries = names.map(|name| played(name, 25, Bot::Greedy));
    let page = html(&summaries, &["<iframe>".into()]);
    assert!(["<script", "<img", "<iframe"].iter().all(|tag| !page.contains(tag)));
    assert!(page.contains("&#60;script&#62;alert(1)"));

    let table = super::csv(&summaries);
    let mut reader = ::csv::Reader::from_reader(table.as_bytes());
    let read: Vec<String> = reader.records().map(|row| row.unwrap()[0].into()).collect();
    assert_eq!(read, [names[0], names[1], "'=1+1", "' @SUM(A1)", "' -2", "a,\"b\" =c"]);
}

#[test]
fn the_page_is_well_formed_for_every_game_and_has_a_section_for_each_level() {
    let play =
        |game, bot| simulate(&level(json!(game)), &Playtest::default().bot(bot).games(3).max_moves(200)).unwrap();
    let games: Vec<_> = gridrules_levels::Level::games().collect();
    let summaries: Vec<_> = games.iter().flat_map(|&game| [play(game, Bot::Random), play(game, Bot::Casual)]).collect();
    let page = html(&summaries, &[]);
    let body = page[page.find("<main>").unwrap()..page.find("</body>").unwrap()].replace("<br>", "<br/>");
    let document = roxmltree::Document::parse(&body).unwrap();
    assert_eq!(document.descendants().filter(|node| node.has_tag_name("section")).count(), games.len());
    assert!(!page.contains("NaN") && !page.contains("inf") && !page.contains("http:") && !page.contains("https:"));
}

#[test]
fn the_page_shows_warnings_as_text() {
    let mut summary = simulate(&level("link".into()), &Playtest::default().games(1)).unwrap();
    summary.warnings = vec!["<b> is odd".into()];
    assert!(html(&[summary], &[]).contains(": &#60;b&#62; is odd</li>"));
}

#[test]
fn the_page_words_a_goal_on_a_counter_and_an_end_by_a_rule() {
    let level = level(json!({
        "game": "match3", "counters": {"boss": 5000}, "goals": [{"counter": "boss", "count": 0}],
        "rules": [{"when": "move", "do": ["boss -= 10", "lose"]}],
    }));
    let page = html(&[simulate(&level, &Playtest::default().games(2)).unwrap()], &[]);
    assert!(page.contains("“count off 5,000 boss” was missed in 100% of losses, by 4,990 on average"), "{page}");
    assert!(page.contains("rule 100%"), "{page}");
}

#[test]
fn the_settings_of_ease_share_their_level_and_are_compared_with_their_like() {
    let at_ease = |name: &str, ease, count| Summary { ease: Some(ease), ..played(name, count, Bot::Greedy) };
    let summaries = ["a", "b", "c"].map(|name| [at_ease(name, -100, 28), at_ease(name, 0, 15), at_ease(name, 100, 10)]);
    let page = html(summaries.as_flattened(), &[]);
    assert_eq!(page.matches("<section").count(), 3);
    assert_eq!(page.matches("<figcaption>Win rate against ease").count(), 3);
    assert!(page.contains("Difficulty curve at ease 0") && page.contains("greedy at ease -100"));
    assert!(!page.contains(">spike<"));
}
