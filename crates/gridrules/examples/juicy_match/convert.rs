//! From Juicy Match's XML, where each layer is a string with a letter a cell, to gridrules levels.

use roxmltree::{Document, Node};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, String>;

const MAX_SIDE: usize = 128;
/// In every layer this letter means that nothing is there.
const NOTHING: char = 'e';

pub fn levels(xml: &str) -> Result<Vec<Value>> {
    let document = Document::parse(xml).map_err(|error| format!("this is not XML: {error}"))?;
    let convert = |node: Node| Source::new(node).and_then(|source| source.level());
    let named = |node: Node| convert(node).map_err(|error| format!("{}: {error}", node.tag_name().name()));
    document.root_element().children().filter(Node::is_element).map(named).collect()
}

struct Source<'a> {
    node: Node<'a, 'a>,
    rows: usize,
    cols: usize,
}

impl<'a> Source<'a> {
    fn new(node: Node<'a, 'a>) -> Result<Self> {
        let sizeless = Self { node, rows: 0, cols: 0 };
        let (rows, cols) = (sizeless.number("row")?, sizeless.number("column")?);
        if ![rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(format!("{rows} rows and {cols} columns are no board"));
        }
        Ok(Self { node, rows, cols })
    }

    fn text(&self, tag: &str) -> Option<&'a str> {
        self.node.children().find(|child| child.has_tag_name(tag)).and_then(|child| child.text()).map(str::trim)
    }

    fn number(&self, tag: &str) -> Result<usize> {
        self.text(tag).and_then(|text| text.parse().ok()).ok_or_else(|| format!("<{tag}> must hold a number"))
    }

    /// A layer's letters, row after row.
    fn layer(&self, tag: &str) -> Result<Vec<char>> {
        let cells = self.rows * self.cols;
        let letters: Vec<char> = self.text(tag).map_or(vec![NOTHING; cells], |text| text.chars().collect());
        if letters.len() != cells {
            return Err(format!("<{tag}> has {} letters, but the board has {cells} cells", letters.len()));
        }
        Ok(letters)
    }

    /// The cells of a layer that hold something, each with its letter.
    fn marks(&self, tag: &str) -> Result<impl Iterator<Item = ([usize; 2], char)>> {
        let letters = self.layer(tag)?.into_iter().enumerate().filter(|&(_, letter)| letter != NOTHING);
        Ok(letters.map(|(at, letter)| ([at / self.cols, at % self.cols], letter)))
    }

    fn grid(&self, words: &[String]) -> Vec<String> {
        words.chunks(self.cols).map(|row| row.join(" ")).collect()
    }

    fn level(&self) -> Result<Value> {
        let board = self.board()?;
        let (mut ground, mut cover) = (vec![".".to_string(); board.len()], vec![".".to_string(); board.len()]);
        for (tag, element) in [("ices", "frost"), ("sand", "sand"), ("hone", "honey")] {
            for ([row, col], letter) in self.marks(tag)? {
                ground[row * self.cols + col] = match (element, letter.is_uppercase()) {
                    ("honey", false) => ".".into(),
                    ("honey", true) | (_, false) => element.into(),
                    (_, true) => format!("{element}:2"),
                };
            }
        }
        self.marks("lock")?.for_each(|([row, col], _)| cover[row * self.cols + col] = "chain".into());
        let mut level = json!({
            "game": "match3",
            "name": self.node.tag_name().name(),
            "kinds": self.number("fruit_count")?,
            "end": {"moves": self.number("move")?},
            "goals": self.goals(&ground)?,
            "board": self.grid(&board),
            "ground": self.grid(&ground),
            "cover": self.grid(&cover),
            "buried": self.marks("shel")?.map(shell).collect::<Result<Value>>()?,
            "spawners": self.marks("gene")?.map(spawner).collect::<Result<Value>>()?,
        });
        level["elements"] = elements_in(&level);
        if self.text("entr").is_some() {
            level["exits"] = self.marks("entr")?.map(|(cell, _)| json!(cell)).collect();
        }
        Ok(level)
    }

    fn board(&self) -> Result<Vec<String>> {
        let tiles = self.layer("tile")?;
        let mut words = tiles.iter().map(|&letter| tile(letter)).collect::<Result<Vec<_>>>()?;
        // Juicy Match writes a pie in its bottom right cell, and gridrules in its top left one.
        for at in (0..tiles.len()).filter(|&at| ('6'..='9').contains(&tiles[at])) {
            words.swap(at, at.checked_sub(self.cols + 1).ok_or("a pie sticks out of the board")?);
        }
        Ok(words)
    }

    fn goals(&self, ground: &[String]) -> Result<Vec<Value>> {
        let list = |tag| self.text(tag).unwrap_or_default().split_whitespace();
        let goal = |(target, count): (&str, &str)| {
            let count: usize = count.parse().map_err(|_| format!("the count of {target} is not a number"))?;
            Ok(match target {
                "strawberry" | "lemon" | "cherry" | "coconut" => json!({"collect": fruit(target), "count": count}),
                "starfish" => json!({"bring_down": target, "count": count}),
                // Juicy Match counts the cells still to cover, and gridrules all that end up covered.
                "honey" => {
                    json!({"spread": target, "count": count + ground.iter().filter(|word| *word == target).count()})
                }
                "ice" => json!({"collect": "frost", "count": count}),
                "lock" => json!({"collect": "chain", "count": count}),
                _ => json!({"collect": target, "count": count}),
            })
        };
        list("target_type").zip(list("target_count")).map(goal).collect()
    }
}

/// The game's own names, as copies of the built-in elements, so that each can be a goal by itself.
/// One that a level does not use would draw a warning.
fn elements_in(level: &Value) -> Value {
    let elements = [
        ("cookie", json!({"like": "stone"})),
        ("candy", json!({"like": "stone", "hp": 2})),
        ("cake", json!({"like": "crate"})),
        ("pie", json!({"like": "big_crate"})),
        ("starfish", json!({"like": "ingredient"})),
        ("frost", json!({"like": "jelly"})),
        ("sand", json!({"like": "jelly"})),
        ("honey", json!({"like": "paint"})),
        ("shell", json!({"like": "treasure"})),
    ];
    let parts = ["board", "ground", "buried", "goals"].map(|part| level[part].to_string()).join(" ");
    let is_named = |name: &str| parts.split(|letter: char| !letter.is_alphabetic()).any(|word| word == name);
    elements.into_iter().filter(|(name, _)| is_named(name)).collect()
}

fn fruit(name: &str) -> usize {
    ["strawberry", "lemon", "cherry", "coconut"].iter().take_while(|&&known| known != name).count() + 1
}

fn tile(letter: char) -> Result<String> {
    Ok(match letter {
        NOTHING => "#".into(),
        'n' => "?".into(),
        'w' => ".".into(),
        'p' => "_".into(),
        's' => fruit("strawberry").to_string(),
        'l' => fruit("lemon").to_string(),
        'h' => fruit("cherry").to_string(),
        'o' => fruit("coconut").to_string(),
        'c' => "cookie".into(),
        'd' => "candy".into(),
        '1'..='3' => format!("cake:{letter}"),
        '6'..='9' => format!("pie:{}", letter as u8 - b'5'),
        '0' => "=".into(),
        'x' => "starfish".into(),
        'R' => "row".into(),
        'C' => "column".into(),
        'E' => "blast".into(),
        'I' => "rainbow".into(),
        _ => return Err(format!("<tile> has the unknown letter {letter:?}")),
    })
}

fn shell((cell, letter): ([usize; 2], char)) -> Result<Value> {
    let size = match letter {
        'V' => [3, 1],
        'H' => [1, 3],
        'M' => [2, 2],
        'L' => [3, 3],
        _ => return Err(format!("<shel> has the unknown letter {letter:?}")),
    };
    Ok(json!({"cell": cell, "size": size, "element": "shell"}))
}

/// The file does not say how often a special comes. One piece in five is this converter's choice.
fn spawner((cell, letter): ([usize; 2], char)) -> Result<Value> {
    let drops = match letter {
        'R' => json!({"?": 8, "row": 2}),
        'C' => json!({"?": 8, "column": 2}),
        'M' => json!({"?": 8, "row": 1, "column": 1}),
        'E' => json!({"?": 8, "blast": 2}),
        _ => return Err(format!("<gene> has the unknown letter {letter:?}")),
    };
    Ok(json!({"cells": [cell], "drops": drops}))
}
