//! Lend: some units can move like others, for as long as they stand in some relation to them.

use motley_board::{Bits, BySide, Kind, KindSet, Pattern, Side, Square};
use serde::Deserialize;

use crate::definition::{Fault, any_case};
use crate::mechanics::{At, Mechanic, Traits, Workshop};
use crate::table::Moves;

/// One rule of lending.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Settings {
    #[serde(deserialize_with = "any_case")]
    from: Source,
    /// Letters. Without them, all kinds.
    lenders: Option<String>,
    to: Option<String>,
    /// What is lent, in Betza notation, if it is not the lender's own steps.
    moves: Option<String>,
    /// Whether a lender's way of capturing is what is lent as steps.
    #[serde(default)]
    capture_pattern: bool,
    /// Whether the borrower can also capture with it.
    #[serde(default)]
    captures: bool,
    /// Whether a borrower loses its own steps.
    #[serde(default)]
    replaces: bool,
    #[serde(default)]
    no_retreat: bool,
    /// Whether a lent slide stops short of a promotion, unless that is one square away.
    #[serde(default)]
    no_promotion_by_slide: bool,
}

/// Who lends to a unit.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
enum Source {
    /// Its friends.
    Army,
    /// The friends on its rank or file.
    Line,
    File,
    /// The units of either side on its file.
    SharedFile,
    /// The friends that see it.
    Watcher,
    /// The enemies that see it.
    Attacker,
    /// Nobody: it has the moves while its side is in check.
    Check,
}

struct Rule<B: Bits> {
    settings: Settings,
    lenders: KindSet,
    borrowers: KindSet,
    moves: Option<BySide<Pattern<B>>>,
    /// The squares to which a lender on each square lends, for the sources that go by lines.
    lines: Box<B::Map<B>>,
    /// For each square, those from which a lent capture could reach it.
    aiming: BySide<Box<B::Map<B>>>,
}

pub(crate) struct Lend<B: Bits> {
    rules: Vec<Rule<B>>,
    /// For each square, those that are not on a rank behind it.
    onward: BySide<Box<B::Map<B>>>,
    /// For each square, those that are no slide of two squares or more away.
    near: Box<B::Map<B>>,
    traits: Traits,
}

impl<B: Bits> Rule<B> {
    fn new(settings: &Settings, shop: &Workshop<'_, B>) -> Result<Self, Fault> {
        let kinds = |key: &str, letters: &Option<String>| shop.kinds(key, letters.as_deref().unwrap_or("*"));
        let movement = settings.moves.as_ref().map(|betza| shop.movement("moves", betza)).transpose()?;
        if settings.from == Source::Check && (movement.is_none() || settings.captures) {
            return Err(Fault::new("from", "a check lends the steps that `moves` names, and no captures"));
        }
        let mut rule = Rule {
            settings: settings.clone(),
            lenders: kinds("lenders", &settings.lenders)?,
            borrowers: kinds("to", &settings.to)?,
            moves: movement
                .map(|movement| BySide::from_fn(|side| Pattern::new(shop.grid, side, |_| [&movement]))),
            lines: shop.by_offset(|files, ranks| files == 0 || ranks == 0 && settings.from == Source::Line),
            aiming: BySide::from_fn(|_| shop.by_square(|_| B::EMPTY)),
        };
        for unit in rule.lenders.units().filter(|_| settings.captures) {
            for from in shop.grid.squares() {
                let pattern =
                    rule.moves.as_ref().map_or(&shop.masks.of(unit).pattern, |moves| &moves[unit.side()]);
                pattern.range(from).1.into_iter().for_each(|to| rule.aiming[unit.side()][to] |= B::of(from));
            }
        }
        Ok(rule)
    }

    /// Calls `found` with each pattern that is lent to any of `candidates`, which are `side`'s, and with those.
    #[inline(always)]
    fn each_loan(&self, at: At<'_, B>, side: Side, candidates: B, mut found: impl FnMut(&Pattern<B>, B)) {
        let pattern = |kind: Kind| {
            self.moves.as_ref().map_or(&at.masks().of(kind.of(side)).pattern, |moves| &moves[side])
        };
        let owners = match self.settings.from {
            _ if candidates.is_empty() => return,
            Source::Check => return found(pattern(Kind::new(0)), candidates),
            Source::Attacker => at.board.side(!side),
            Source::SharedFile => B::ALL,
            Source::Army | Source::Line | Source::File | Source::Watcher => at.board.side(side),
        };
        let adds_to_its_own_kind =
            self.moves.is_some() || self.settings.capture_pattern || self.settings.replaces;
        for kind in self.lenders.iter() {
            let lenders = at.board.kind(kind) & owners;
            let reached = match self.settings.from {
                Source::Army | Source::Check => B::ALL.when(lenders.any()),
                Source::Watcher | Source::Attacker => at.sight(lenders),
                _ => lenders.into_iter().fold(B::EMPTY, |all, lender| all | self.lines[lender]),
            };
            found(pattern(kind), candidates & reached & !at.board.kind(kind).when(!adds_to_its_own_kind));
        }
    }

    /// The units of `side` that could check by a lent capture.
    #[inline(always)]
    fn possible_checkers(&self, at: At<'_, B>, side: Side) -> B {
        at.units(self.borrowers & at.masks().checking_kinds[side], side)
    }
}

impl<B: Bits> Lend<B> {
    #[expect(clippy::ptr_arg, reason = "every constructor takes a reference to its settings")]
    pub(crate) fn new(settings: &Vec<Settings>, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        let rules: Vec<Rule<B>> = Fault::in_list(settings, |rule| Rule::new(rule, shop))?;
        let (pawns, kings) = (shop.kinds_that(|info| info.pawn), shop.kinds_that(|info| info.royal));
        let traits = rules.iter().map(|Rule { settings, borrowers, .. }| {
            (Traits::ADDS_CHECKS | Traits::ODD_EXCHANGES).when(settings.captures)
                | Traits::FREES_PAWNS.when(borrowers.meets(pawns) && !settings.no_retreat)
                | Traits::RUNS_KINGS.when(borrowers.meets(kings) && settings.from != Source::Check)
        });
        Ok(Lend {
            traits: traits.collect(),
            rules,
            onward: BySide::from_fn(|side| shop.by_offset(|_, ranks| ranks * side.forward() >= 0)),
            near: shop.by_offset(|files, ranks| {
                files.abs().max(ranks.abs()) < 2 || files * ranks != 0 && files.abs() != ranks.abs()
            }),
        })
    }

    /// A move could give an enemy a lent capture of the king only if that enemy stands in line for it.
    fn doubt(rule: &Rule<B>, moves: &mut Moves<'_, '_, B>) {
        let (side, mut doubts) = (!moves.at.side(), B::EMPTY);
        let enemies = rule.possible_checkers(moves.at, side);
        for king in moves.guard.king.when(enemies.any()) {
            moves.sensitive |= B::ALL.when((rule.aiming[side][king] & enemies).any());
            for to in (moves.steps[king] | moves.sees[king]) & !moves.at.ours() {
                doubts |= B::of(to).when((rule.aiming[side][to] & enemies).any());
            }
            moves.doubts[king] |= doubts;
        }
    }
}

impl<B: Bits> Mechanic<B> for Lend<B> {
    fn traits(&self) -> Traits {
        self.traits
    }

    fn amend(&self, moves: &mut Moves<'_, '_, B>) {
        let (at, masks) = (moves.at, moves.at.masks());
        for rule @ Rule { settings, .. } in &self.rules {
            let candidates =
                at.units(rule.borrowers, at.side()).when(settings.from != Source::Check || moves.in_check);
            let mut keeping_own = candidates.when(settings.replaces);
            rule.each_loan(at, at.side(), candidates, |pattern, borrowers| {
                (borrowers & keeping_own).into_iter().for_each(|from| moves.steps[from] = B::EMPTY);
                keeping_own &= !borrowers;
                for from in borrowers {
                    let (steps, sees) =
                        pattern.targets_along::<false>(pattern.rays(), masks.lines, from, at.occupied());
                    let mut steps = if settings.capture_pattern { sees } else { steps };
                    if settings.no_retreat {
                        steps &= self.onward[at.side()][from];
                    }
                    if settings.no_promotion_by_slide {
                        steps &= self.near[from] | !masks.of(at.board.unit(from)).promotion_zone;
                    }
                    moves.steps[from] |= steps;
                    moves.sees[from] |= sees.when(settings.captures);
                }
            });
        }
    }

    /// It offers nothing, but only now have all mechanics had their say in where the king can go.
    fn offer(&self, moves: &mut Moves<'_, '_, B>) {
        self.rules.iter().filter(|rule| rule.settings.captures).for_each(|rule| Lend::doubt(rule, moves));
    }

    fn checkers(&self, at: At<'_, B>, king: Square, by: Side, checkers: &mut B) {
        for rule in self.rules.iter().filter(|rule| rule.settings.captures) {
            rule.each_loan(
                at,
                by,
                rule.aiming[by][king] & rule.possible_checkers(at, by),
                |pattern, borrowers| {
                    *checkers |= borrowers
                        .into_iter()
                        .filter(|&from| pattern.attacks::<false>(from, king, at.occupied()))
                        .collect();
                },
            );
        }
    }
}
