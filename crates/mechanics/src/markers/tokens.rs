//! Tokens: neutral tokens block lines until a unit steps on one, and a few of them buy a unit.

use motley_board::{Bits, Kind, Side};
use motley_game::{Action, Feature, FeatureId, Form, PositionError, Scene};
use motley_rules::fen::Fields;
use motley_rules::movegen::{At, Mechanic, Mixed, Moves, Out, Step};
use motley_rules::position::Position;
use motley_rules::settings::Fault;
use motley_rules::traits::Traits;
use motley_rules::workshop::Workshop;
use serde::Deserialize;

use crate::parts::{Ban, Counters, Placing, Stock, Zones};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    price: u8,
    /// A letter.
    buys: String,
    #[serde(default)]
    on: Zones,
}

/// The tokens are the position's walls. A purchase is owed while a player holds the full price.
pub struct Tokens<B> {
    price: u8,
    kind: Kind,
    placing: Placing<B>,
    collected: Counters,
    pool: Stock,
    feature: FeatureId,
}

impl<B: Bits> Tokens<B> {
    pub fn new(settings: &Settings, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        let ([kind], 1..) =
            (&shop.commoners("buys", &settings.buys)?.iter().collect::<Vec<Kind>>()[..], settings.price)
        else {
            return Err(Fault::new("", "one token or more buy one kind of unit"));
        };
        Ok(Tokens {
            price: settings.price,
            kind: *kind,
            placing: Placing::new(&settings.on, Ban::Nothing, shop, shop.masks)?,
            collected: Counters::new("collected", settings.price, shop),
            pool: Stock::new("hand", (*kind).into(), 110, shop),
            feature: shop.feature("tokens collected", 100 / i32::from(settings.price)),
        })
    }
}

impl<B: Bits> Mechanic<B> for Tokens<B> {
    fn traits(&self) -> Traits {
        Traits::INSULAR | Traits::SHAPES_TURNS | Traits::ARMS_KINGS | Traits::ODD_EXCHANGES
    }

    fn amend(&self, moves: &mut Moves<'_, '_, B>) {
        moves.vacant |= moves.at.walls;
    }

    fn offer(&self, moves: &mut Moves<'_, '_, B>) {
        let (at, unit) = (moves.at, self.kind.of(moves.at.side()));
        if self.pool.count(&at, unit) > 0 {
            moves.offer_each(Action::of(Form::Drop, self.kind), self.placing.squares(at, unit), B::EMPTY);
        }
    }

    fn edit(&self, before: At<'_, B>, action: Action, after: &mut Position<B>) {
        if action.is(Form::Drop) {
            self.pool.drop(after, self.kind.of(before.side()), action.target());
        } else if action.is(Form::Step) && before.walls.contains(action.target()) {
            (after.walls, after.turn.quiet) = (before.walls ^ B::of(action.target()), 0);
            *self.collected.of(after, before.side()) += 1;
        }
    }

    fn owed(&self, at: At<'_, B>) -> Option<Step> {
        (self.collected.get(&at, at.side()) == self.price).then_some(Step::Choice(at.side()))
    }

    fn choices(&self, at: At<'_, B>, out: &mut Out<'_, B>) {
        out.each(
            Action::of(Form::Drop, self.kind),
            self.placing.squares_after_move(at, self.kind.of(at.side())),
        );
        out.one(Action::PASS);
    }

    fn choose(&self, before: At<'_, B>, action: Action, after: &mut Position<B>) {
        *self.collected.of(after, before.side()) = 0;
        if action.is(Form::Drop) {
            after.board.put(action.target(), self.kind.of(before.side()));
        } else {
            self.pool.add(after, self.kind.of(before.side()), 1);
        }
    }

    fn features(&self, at: At<'_, B>, side: Side, features: &mut Vec<Feature>) {
        self.pool.features(at, side, features);
        self.feature.report(side, self.collected.get(&at, side).into(), features);
    }

    fn read(
        &self,
        rules: &Mixed<B>,
        fields: &mut Fields,
        position: &mut Position<B>,
    ) -> Result<(), PositionError> {
        position.walls =
            fields.take_squares("tokens", "empty squares", rules.masks.grid, rules.at(position).empty())?;
        self.collected.read(fields, position)?;
        if self.collected.get(position, !position.turn.side) == self.price
            && rules.masks.goal(&position.board, position.turn.next_side()).is_none()
        {
            return Err(PositionError::new(format!(
                "{} would have spent the collected tokens",
                !position.turn.side
            )));
        }
        self.pool.read(&rules.masks, |_| u8::MAX, fields, position)
    }

    fn write(&self, at: At<'_, B>, fields: &mut Fields) {
        fields.add_squares("tokens", at.masks().grid, at.walls);
        self.collected.write(at, fields);
        self.pool.write(at, fields);
    }

    fn decorate(&self, at: At<'_, B>, scene: &mut Scene) {
        self.pool.show(at, scene);
        scene.markers.extend(at.walls.into_iter().map(|square| (square, '*')));
        scene.notes.retain(|(label, _)| label != "tokens");
        if self.owed(at).is_some() {
            scene.prompt = format!("{} to place the new unit, or to keep it with 0000", at.side());
        }
    }
}
