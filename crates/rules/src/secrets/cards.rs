//! Cards: the sides do not take turns. They bid for each move, with one sealed card from each of two hands.

use std::cmp::Ordering;

use motley_board::{Narrow, Side, Square};
use rand::seq::IteratorRandom;

use super::{Foresight, Luck, Secrets};
use crate::board::{Board, scramble};
use crate::feature::FeatureId;
use crate::masks::Masks;
use crate::rulebook::{Plain, PlainState, Rulebook};
use crate::text::{Fields, Setup};
use crate::turn::Turn;
use crate::variant::Profile;
use crate::{
    Action, Assumptions, Feature, FeatureInfo, Form, Node, PositionError, Scene, Secrecy, Stage, Suit,
};

/// In the order in which they play. The first two are White's.
const SUITS: [&str; 4] = ["hearts", "diamonds", "spades", "clubs"];
const HIGHEST: u8 = 13;
/// A bit for each card.
const FULL_HAND: u16 = (2 << HIGHEST) - 2;
/// The place of a card that has been veiled.
const UNSEEN: u8 = 0;
const POINTS: FeatureId = FeatureId(0);
/// The outcomes of a battle that is left to chance: Black's, equal totals, White's.
const RESULTS: [Ordering; 3] = [Ordering::Less, Ordering::Equal, Ordering::Greater];

pub(crate) struct Cards(Plain<true>);

#[derive(Clone, Copy)]
pub(crate) struct Battlefield {
    /// During a battle its side is the one that did not move last.
    plain: PlainState,
    /// With the cards of the present battle still in them.
    hands: [u16; 4],
    bids: [u8; 4],
    /// How many of those have been chosen.
    chosen: u8,
    /// The moves to be made before the next battle.
    due: u8,
    foresight: Foresight,
    /// The battles that have been left to chance. They spend no card, but must not look like a repetition.
    imagined: u8,
}

fn cards(hand: u16) -> impl Iterator<Item = u8> {
    (1..=HIGHEST).filter(move |card| hand >> card & 1 != 0)
}

fn owner(suit: usize) -> Side {
    Side::BOTH[suit / 2]
}

fn bid(card: u8) -> Action {
    Action::MARK.to(Square::new(card.into()))
}

impl Battlefield {
    fn bids(&self) -> &[u8] {
        &self.bids[..self.chosen.into()]
    }

    fn is_left_to_chance(&self) -> bool {
        self.due == 0 && self.foresight == Foresight::Simplified
    }

    /// The points by which White's cards outweigh Black's, not counting those that have been bid.
    fn lead(&self) -> i32 {
        // A bit's number is the sum of its binary digits' values.
        let points = |hand: u16| {
            (0..)
                .zip([0xaaaa, 0xcccc, 0xf0f0, 0xff00])
                .map(|(digit, bits)| (hand & bits).count_ones() << digit)
                .sum::<u32>()
        };
        (0..4)
            .map(|suit| {
                (points(self.hands[suit]) as i32 - i32::from(self.bids[suit])) * owner(suit).forward()
            })
            .sum()
    }

    /// Only totals matter to a search, which lets it take all bids with one total as one.
    fn key(&self) -> u64 {
        let phase = u64::from_le_bytes([self.chosen, self.due, self.imagined, 0, 0, 0, 1, 0]);
        match self.foresight {
            Foresight::Exact => scramble(
                scramble(phase ^ u64::from(u32::from_le_bytes(self.bids)) << 16)
                    ^ bytemuck::cast::<_, u64>(self.hands),
            ),
            _ => scramble(
                phase ^ u64::from(self.lead() as u16) << 24 ^ u64::from(self.hands[0].count_ones()) << 40,
            ),
        }
    }
}

impl Cards {
    pub(crate) fn new(mut plain: Plain<true>, profile: &mut Profile) -> Cards {
        plain.0.recycles = true;
        profile.features = vec![FeatureInfo::worth("points in hand", 12)];
        profile.assumptions =
            Assumptions { passing_is_safe: false, exchanges_are_plain: false, ..profile.assumptions };
        Cards(plain)
    }

    /// Ends a battle in which White's total compares so with Black's.
    fn award(&self, result: Ordering, state: &mut Battlefield) {
        let (mut board, mut turn) = (state.plain.board, state.plain.turn);
        state.due = if result.is_eq() { 2 } else { 1 };
        if result == if turn.side == Side::White { Ordering::Less } else { Ordering::Greater } {
            board.clear_passers();
            turn.end();
            state.plain = self.0.arranged(board, turn);
        }
    }

    fn show_bids(&self, state: &mut Battlefield) {
        let bids = std::mem::take(&mut state.bids);
        for (hand, card) in state.hands.iter_mut().zip(bids) {
            *hand = Some(*hand ^ 1 << card).filter(|&left| left != 0).unwrap_or(FULL_HAND);
        }
        state.chosen = 0;
        if state.foresight == Foresight::OneRound {
            state.foresight = Foresight::Simplified;
        }
        self.award((bids[0] + bids[1]).cmp(&(bids[2] + bids[3])), state);
    }

    fn read_hands(fields: &mut Fields) -> Result<[u16; 4], PositionError> {
        let card = |text: &str| {
            text.parse().ok().filter(|card| (1..=HIGHEST).contains(card)).map(|card| 1_u16 << card)
        };
        let hand = |text: &str| text.split(',').try_fold(0, |hand, text| Some(hand | card(text)?));
        let mut hands = [FULL_HAND; 4];
        for (suit, cards) in SUITS.into_iter().zip(&mut hands) {
            *cards = fields.take(suit, "cards from 1 to 13", hand)?.unwrap_or(FULL_HAND);
        }
        match hands.iter().all(|hand| hand.count_ones() == hands[0].count_ones()) {
            true => Ok(hands),
            false => Err(PositionError::new("the four hands must hold equally many cards")),
        }
    }
}

impl Rulebook for Cards {
    type Bits = Narrow;
    type State = Battlefield;

    fn masks(&self) -> &Masks<Narrow> {
        &self.0.0
    }

    fn boards<'a>(&self, state: &'a Battlefield) -> &'a [Board<Narrow>] {
        self.0.boards(&state.plain)
    }

    fn turn(state: &Battlefield) -> &Turn {
        &state.plain.turn
    }

    fn state(&self, setup: Setup<Narrow>) -> Result<Battlefield, PositionError> {
        let mut setup = setup.at_turn_start()?;
        let (hands, mut bids, mut chosen) = (Cards::read_hands(&mut setup.fields)?, [0; 4], 0);
        let due = setup
            .fields
            .take("due", "1 or 2", |text| text.parse().ok().filter(|due| (1..=2).contains(due)))?;
        setup.fields.take_each(
            "bids",
            "up to three cards, each from its hand, while no move is due",
            |text| {
                let hand = hands[..3].get(usize::from(chosen)).filter(|_| due.is_none())?;
                bids[usize::from(chosen)] = cards(*hand).find(|card| card.to_string() == text)?;
                chosen += 1;
                Some(())
            },
        )?;
        let plain = self.0.state(setup)?;
        let in_check = self.0.node(&plain).in_check;
        if in_check && (chosen > 0 || due == Some(2)) {
            return Err(PositionError::new("there is no battle while a team is in check"));
        }
        let due = due.unwrap_or(in_check.into());
        Ok(Battlefield { plain, hands, bids, chosen, due, foresight: Foresight::Exact, imagined: 0 })
    }

    #[inline(always)]
    fn node(&self, state: &Battlefield) -> Node {
        let node = self.0.node(&state.plain);
        let node = Node { key: node.key ^ state.key(), ..node };
        match state.due {
            1.. => node,
            0 if state.is_left_to_chance() => Node { chance: true, ..node },
            0 => Node {
                side: owner(state.chosen.into()),
                secrecy: Secrecy::Sealed,
                turn_start: state.chosen.is_multiple_of(2),
                ..node
            },
        }
    }

    fn list(&self, state: &Battlefield, stage: Stage, actions: &mut Vec<Action>) {
        match state.due {
            1.. => self.0.list(&state.plain, stage, actions),
            0 if stage == Stage::Forcing => {}
            0 if state.is_left_to_chance() => actions.extend([0, 1, 2].map(Action::roll)),
            0 => actions.extend(cards(state.hands[usize::from(state.chosen)]).map(bid)),
        }
    }

    #[inline(always)]
    fn count(&self, state: &Battlefield, scratch: &mut Vec<Action>) -> usize {
        match state.due {
            1.. => self.0.count(&state.plain, scratch),
            0 if state.is_left_to_chance() => RESULTS.len(),
            0 => state.hands[0].count_ones() as usize,
        }
    }

    #[inline(always)]
    fn play(&self, before: &Battlefield, action: Action, state: &mut Battlefield) {
        *state = *before;
        if before.due > 0 {
            self.0.play(&before.plain, action, &mut state.plain);
            state.due = (before.due - 1).max(self.0.node(&state.plain).in_check.into());
        } else if action.is(Form::Roll) {
            state.imagined = before.imagined.wrapping_add(1);
            self.award(RESULTS[usize::from(action.number())], state);
        } else {
            state.bids[usize::from(before.chosen)] = action.target().index() as u8;
            state.chosen += 1;
            if usize::from(state.chosen) == SUITS.len() {
                self.show_bids(state);
            }
        }
    }

    fn features(&self, state: &Battlefield, features: &mut Vec<Feature>) {
        POINTS.report(Side::White, state.lead(), features);
    }

    fn spell(&self, _: &Battlefield, action: Action) -> Option<String> {
        action.is(Form::Mark).then(|| format!("card:{}", action.target().index()))
    }

    fn fields(&self, state: &Battlefield) -> Fields {
        let mut fields = Fields::default();
        for (suit, hand) in SUITS.into_iter().zip(state.hands).filter(|&(_, hand)| hand != FULL_HAND) {
            fields.add_list(suit, cards(hand));
        }
        fields.add_list("bids", state.bids());
        fields.add_list("due", Some(state.due).filter(|&due| due > 0));
        fields
    }

    /// The better hands win an imagined battle more often.
    fn weight(&self, state: &Battlefield, outcome: Action) -> u32 {
        let edge = (5 * state.lead() / state.hands[0].count_ones() as i32).clamp(-40, 40);
        [46 - edge, 8, 46 + edge].get(usize::from(outcome.number())).map_or(1, |&weight| weight as u32)
    }

    fn decorate(&self, state: &Battlefield, scene: &mut Scene) {
        for (index, (suit, hand)) in SUITS.into_iter().zip(state.hands).enumerate() {
            let held = cards(hand).map(|card| card.to_string()).collect::<Vec<_>>().join(" ");
            let played = match state.bids().get(index) {
                None => String::new(),
                Some(&UNSEEN) => ", of which one is played".to_owned(),
                Some(card) => format!(", of which {card} is played"),
            };
            scene.notes.push((format!("{}'s {suit}", owner(index)), held + &played));
            let played = state.bids().get(index).map(|&card| (card != UNSEEN).then_some(card));
            scene.cards.push(Suit { side: owner(index), name: suit, held: cards(hand).collect(), played });
        }
        let suit = usize::from(state.chosen);
        match state.due {
            0 => scene.prompt = format!("{} to play one of the {}", owner(suit), SUITS[suit]),
            1 => {}
            _ => scene.prompt += &format!(", and then {}", !state.plain.turn.side),
        }
    }

    fn secrets(&self) -> Option<&dyn Secrets<Battlefield>> {
        Some(self)
    }

    fn allows_claims(&self, state: &Battlefield) -> bool {
        state.due == 0 && state.chosen == 0
    }
}

/// The suits of the cards that `side` has bid.
fn suits_bid(state: &Battlefield, side: Side) -> impl Iterator<Item = usize> + use<> {
    (0..state.chosen.into()).filter(move |&suit| owner(suit) == side)
}

impl Secrets<Battlefield> for Cards {
    fn hides(&self, state: &Battlefield, viewer: Side) -> bool {
        suits_bid(state, !viewer).next().is_some()
    }

    fn veil(&self, state: &mut Battlefield, viewer: Side) {
        suits_bid(state, !viewer).for_each(|suit| state.bids[suit] = UNSEEN);
    }

    fn guess(&self, state: &mut Battlefield, viewer: Side, luck: &mut Luck) {
        suits_bid(state, !viewer)
            .for_each(|suit| state.bids[suit] = cards(state.hands[suit]).choose(luck).unwrap_or(UNSEEN));
    }

    fn observe(&self, state: &Battlefield, action: Action, spelled: String, viewer: Side) -> String {
        let seen =
            if state.due > 0 || owner(state.chosen.into()) == viewer { spelled } else { "card:_".to_owned() };
        match *state.bids() {
            [hearts, diamonds, spades] => {
                format!("{seen}:shows-{hearts}-{diamonds}-{spades}-{}", action.target().index())
            }
            _ => seen,
        }
    }

    fn sealed(&self, state: &Battlefield, viewer: Side) -> Vec<Action> {
        suits_bid(state, viewer).map(|suit| bid(state.bids[suit])).collect()
    }

    fn imagine(&self, state: &mut Battlefield) {
        (state.bids, state.chosen) = ([0; 4], 0);
        state.foresight = if state.due == 0 { Foresight::OneRound } else { Foresight::Simplified };
    }
}
