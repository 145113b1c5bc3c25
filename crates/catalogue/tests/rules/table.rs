//! A game under test.

use motley_catalogue::Catalogue;
use motley_game::{Ending, Game, Side, Status};

pub(crate) struct Table(pub(crate) Box<dyn Game>);

pub(crate) fn start(variant: &str) -> Table {
    Table(Catalogue::built_in().variant(variant).unwrap().start())
}

#[track_caller]
pub(crate) fn at(variant: &str, position: &str) -> Table {
    Table(Catalogue::built_in().variant(variant).unwrap().position(position).unwrap())
}

/// A position of chess with these changes.
#[track_caller]
pub(crate) fn defined(changes: &str, position: &str) -> Table {
    let (mut catalogue, text) =
        (Catalogue::built_in().clone(), format!("format = 1\n[games.ours]\nextends = 'chess'\n{changes}"));
    catalogue.load_text("ours.toml".as_ref(), &text).unwrap();
    Table(catalogue.variant("ours").unwrap().position(position).unwrap())
}

/// The start of a game in `examples/mixes.toml`, or another position of it.
#[track_caller]
pub(crate) fn mixed(variant: &str, position: Option<&str>) -> Table {
    let mut catalogue = Catalogue::built_in().clone();
    catalogue.load_text("mixes.toml".as_ref(), include_str!("../../../../examples/mixes.toml")).unwrap();
    let variant = catalogue.variant(variant).unwrap();
    Table(position.map_or_else(|| variant.start(), |text| variant.position(text).unwrap()))
}

#[track_caller]
pub(crate) fn refuses(variant: &str, position: &str, reason: &str) {
    let error = Catalogue::built_in().variant(variant).unwrap().position(position).err().expect("a refusal");
    assert!(error.to_string().contains(reason), "{error}");
}

/// The first part of a FEN, for a square board with pieces such as `Ke1 ke8`.
pub(crate) fn rows(size: usize, pieces: &str) -> String {
    let row = |rank: usize| {
        let letter = |file: char| {
            pieces
                .split_whitespace()
                .find_map(|piece| piece.strip_suffix(&format!("{file}{rank}")))
                .unwrap_or(".")
        };
        let row: String = ('a'..).take(size).map(letter).collect();
        (1..=size).rev().fold(row, |row, gap| row.replace(&".".repeat(gap), &gap.to_string()))
    };
    (1..=size).rev().map(row).collect::<Vec<_>>().join("/")
}

impl Table {
    fn spellings(&self) -> Vec<String> {
        self.0.actions().into_iter().map(|action| self.0.spell(action)).collect()
    }

    #[track_caller]
    pub(crate) fn play(mut self, actions: &str) -> Table {
        for text in actions.split_whitespace() {
            self.0.play(text).unwrap();
        }
        self
    }

    /// Plays an action, which White and Black see so.
    #[track_caller]
    pub(crate) fn seen(self, text: &str, white: &str, black: &str) -> Table {
        let action = self.0.parse(text).unwrap();
        assert_eq!(Side::BOTH.map(|viewer| self.0.observe(action, viewer)), [white, black]);
        self.play(text)
    }

    /// Plays an action, which both players see with these tags.
    #[track_caller]
    pub(crate) fn tagged(self, text: &str, tags: &str) -> Table {
        let seen = format!("{text}{tags}");
        self.seen(text, &seen, &seen)
    }

    #[track_caller]
    pub(crate) fn allows(self, actions: &str) -> Table {
        let legal = self.spellings();
        for text in actions.split_whitespace() {
            assert!(legal.iter().any(|other| other == text), "{text} is not among {legal:?}");
        }
        self
    }

    #[track_caller]
    pub(crate) fn forbids(self, actions: &str) -> Table {
        let legal = self.spellings();
        for text in actions.split_whitespace() {
            assert!(legal.iter().all(|other| other != text), "{text} is legal in {}", self.0.text());
        }
        self
    }

    #[track_caller]
    pub(crate) fn allows_only(self, actions: &str) -> Table {
        assert_eq!(self.spellings().len(), actions.split_whitespace().count(), "{:?}", self.spellings());
        self.allows(actions)
    }

    /// Checks that the position's text holds this.
    #[track_caller]
    pub(crate) fn shows(self, part: &str) -> Table {
        assert!(self.0.text().contains(part), "{} lacks {part}", self.0.text());
        self
    }

    #[track_caller]
    pub(crate) fn in_check(self, expected: bool) -> Table {
        assert_eq!(self.0.node().in_check, expected, "{}", self.0.text());
        self
    }

    #[track_caller]
    pub(crate) fn claims(self, expected: Option<Ending>) -> Table {
        assert_eq!(self.0.claim(), expected, "{}", self.0.text());
        self
    }

    #[track_caller]
    pub(crate) fn ends(self, score: &str) {
        assert!(
            matches!(self.0.status(), Status::Over(outcome) if outcome.score() == score),
            "{:?}",
            self.0.status()
        );
    }
}
