//! Set-up: before the game the players place units, or change some that stand on the board.

use indexmap::IndexMap;
use motley_board::{Bits, Kind, KindSet, Side, Square};
use serde::Deserialize;

use crate::definition::{Fault, Player, any_case};
use crate::mechanics::{At, Mechanic, Step, Traits, Workshop};
use crate::position::{Position, Store};
use crate::rulebook::Mixed;
use crate::table::Out;
use crate::text::Fields;
use crate::{Action, Form, PositionError, Scene};

/// One part of the set-up.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    #[serde(deserialize_with = "any_case")]
    by: Player,
    /// A letter for each unit that there is to place.
    #[serde(default)]
    place: String,
    /// The region of each action. There are as many actions as regions.
    on: Vec<String>,
    /// Or the letters of the kinds that can be changed, each with those of what it can become.
    #[serde(default)]
    change: IndexMap<String, String>,
    /// A word that spells the change, as in `green:e7`.
    tag: Option<String>,
}

/// One action of the set-up.
struct Task<B> {
    side: Side,
    region: B,
    stock: Vec<Kind>,
    changes: [KindSet; Kind::LIMIT],
    tag: Option<String>,
}

pub(crate) struct SetUp<B> {
    tasks: Vec<Task<B>>,
    /// The number of the next action, from 1. It is zero once play has begun.
    next: Store<u8>,
}

impl<B: Bits> SetUp<B> {
    #[expect(clippy::ptr_arg, reason = "every constructor takes a reference to its settings")]
    pub(crate) fn new(settings: &Vec<Settings>, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        let tasks: Vec<Task<B>> =
            Fault::in_list(settings, |part| SetUp::tasks(part, shop))?.into_iter().flatten().collect();
        if tasks.len() >= u8::MAX.into() {
            return Err(Fault::new("", "a set-up has at most 254 actions"));
        }
        Ok(SetUp { tasks, next: shop.store() })
    }

    fn tasks(part: &Settings, shop: &Workshop<'_, B>) -> Result<Vec<Task<B>>, Fault> {
        let (side, changes) = (part.by.into(), shop.kinds_by_kind("change", &part.change)?);
        shop.choices("place", &part.place)?;
        for (from, to) in &part.change {
            if shop.commoners("change", from)?.meets(shop.choices("change", to)?)
                || part.tag.is_some() && to.trim().len() != 1
            {
                return Err(Fault::new(
                    "change",
                    "a unit changes to another kind, and with a tag there is no choice of it",
                ));
            }
        }
        if part
            .tag
            .as_ref()
            .is_some_and(|tag| tag.is_empty() || !tag.bytes().all(|byte| byte.is_ascii_alphabetic()))
        {
            return Err(Fault::new("tag", "a tag is a word of the letters a to z"));
        }
        let task = |region: &String| {
            let (region, stock) = (shop.region("on", region)?[side], shop.row("place", &part.place)?);
            Ok(Task { side, region, stock, changes, tag: part.tag.as_deref().map(str::to_lowercase) })
        };
        part.on.iter().map(task).collect()
    }

    fn task(&self, position: &Position<B>) -> Option<&Task<B>> {
        self.tasks.get(usize::from(*self.next.get(position)).checked_sub(1)?)
    }
}

impl<B: Bits> Mechanic<B> for SetUp<B> {
    fn traits(&self) -> Traits {
        Traits::SETS_UP | Traits::KEEPS_MATES
    }

    fn owed(&self, at: At<'_, B>) -> Option<Step> {
        self.task(&at).map(|task| Step::SetUp(task.side))
    }

    fn choices(&self, at: At<'_, B>, out: &mut Out<'_, B>) {
        let Some(task) = self.task(&at) else { return };
        let mut offer = |action: Action, squares: B| {
            let is_calm = |&square: &Square| {
                !at.would_be_in_check(!at.side(), |after| self.choose(at, action.to(square), after))
            };
            let squares = squares & task.region & !at.masks().of(action.becomes().of(task.side)).forbidden;
            out.each(action, squares.into_iter().filter(is_calm).collect::<B>());
        };
        for kind in KindSet::ALL.iter() {
            let units = at.units(kind.into(), task.side);
            if (units.count() as usize) < task.stock.iter().filter(|&&other| other == kind).count() {
                offer(Action::of(Form::Drop, kind), at.empty());
            }
            task.changes[kind.index()]
                .iter()
                .for_each(|new| offer(Action::of(Form::Change, kind).becoming(new), units));
        }
    }

    fn choose(&self, before: At<'_, B>, action: Action, after: &mut Position<B>) {
        match self.task(&before) {
            Some(task) if action.is(Form::Drop) => {
                after.board.put(action.target(), action.mover().of(task.side))
            }
            _ => after.board.change(action.target(), action.becomes(), before.masks()),
        }
        self.skip(after);
    }

    fn skip(&self, position: &mut Position<B>) {
        let next = self.next.get_mut(position);
        *next = (*next + 1) % (self.tasks.len() as u8 + 1);
    }

    fn spell(&self, at: At<'_, B>, action: Action) -> Option<String> {
        let tag = self.task(&at)?.tag.as_ref().filter(|_| action.is(Form::Change))?;
        Some(format!("{tag}:{}", at.masks().grid.name(action.target())))
    }

    fn read(
        &self,
        _: &Mixed<B>,
        fields: &mut Fields,
        position: &mut Position<B>,
    ) -> Result<(), PositionError> {
        let read =
            |text: &str| text.parse().ok().filter(|&next: &u8| (1..=self.tasks.len()).contains(&next.into()));
        let expected = format!("the number of the set-up's next action, from 1 to {}", self.tasks.len());
        self.next.set(position, fields.take("setup", &expected, read)?.unwrap_or(0));
        Ok(())
    }

    fn write(&self, at: At<'_, B>, fields: &mut Fields) {
        fields.add_list("setup", self.task(&at).map(|_| self.next.get(&at)));
    }

    fn decorate(&self, at: At<'_, B>, scene: &mut Scene) {
        if let Some(task) = self.task(&at) {
            scene.prompt =
                format!("{} to {} a unit", task.side, if task.stock.is_empty() { "choose" } else { "place" });
        }
    }
}
