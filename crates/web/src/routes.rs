//! The requests that the page makes.

use std::sync::Arc;

use anyhow::Context;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use motley_game::{BySide, Side};
use motley_play::{Clocks, Loaded, Seat, Sitting, read_records};
use serde::{Deserialize, Serialize};

use crate::analysis::{Analysis, Question};
use crate::fault::{Answer, Fault};
use crate::gallery::Guide;
use crate::library::{Id, Summary};
use crate::picture::Colour;
use crate::snapshot::{Snapshot, Time};
use crate::{App, files, guard};

/// The most games in a file that is loaded.
const MOST_LOADED: usize = 100;

type Shared = State<Arc<App>>;

pub(crate) fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/api/variants", get(gallery))
        .route("/api/variants/{name}", get(guide))
        .route("/api/searches", get(async |State(app): Shared| Json(app.searches.running())))
        .route("/api/records", post(load))
        .route("/api/games", get(list).post(start))
        .route("/api/games/{id}", get(look).post(obey).delete(remove))
        .route("/api/games/{id}/time", get(time))
        .route("/api/games/{id}/record", get(record))
        .route("/api/games/{id}/analysis", post(analyse))
        .fallback(get(files::file))
        .layer(DefaultBodyLimit::max(guard::LARGEST_BODY))
        .layer(middleware::from_fn_with_state(Arc::clone(&app), guard::guard))
        .with_state(app)
}

/// Does work on a thread that may block, so that other requests go on.
async fn aside<T: Send + 'static>(
    app: &Arc<App>,
    work: impl FnOnce(&App) -> Answer<T> + Send + 'static,
) -> Answer<T> {
    let app = Arc::clone(app);
    tokio::task::spawn_blocking(move || work(&app)).await?
}

/// The same for work on one game.
async fn at<T: Send + 'static>(
    app: &Arc<App>,
    id: &Id,
    work: impl FnOnce(&Id, &mut Sitting) -> Answer<T> + Send + 'static,
) -> Answer<T> {
    let id = id.clone();
    aside(app, move |app| app.library.with(&id, &app.catalogue, |sitting| work(&id, sitting))).await
}

async fn gallery(State(app): Shared) -> Answer<Response> {
    aside(&app, |app| Ok(Json(app.gallery()).into_response())).await
}

async fn guide(State(app): Shared, Path(name): Path<String>) -> Answer<Json<Guide>> {
    aside(&app, move |app| Ok(Json(Guide::new(&app.catalogue.variant(&name)?)))).await
}

async fn list(State(app): Shared) -> Answer<Json<Vec<Summary>>> {
    aside(&app, |app| app.library.list().map(Json)).await
}

async fn remove(State(app): Shared, Path(id): Path<Id>) -> Answer<Json<()>> {
    aside(&app, move |app| app.library.remove(&id).map(Json)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewGame {
    variant: String,
    /// The engine's level as White and as Black. A person has none.
    levels: [Option<u32>; 2],
    /// The seconds for the game, and the increment.
    clock: Option<[f64; 2]>,
    position: Option<String>,
}

async fn start(State(app): Shared, Json(new): Json<NewGame>) -> Answer<Json<Vec<Id>>> {
    let start = move |app: &App| {
        let variant = app.catalogue.variant(&new.variant)?;
        let game = match new.position {
            Some(text) => variant
                .position(&text)
                .with_context(|| format!("that is no position of {}", variant.name()))?,
            None => variant.start(),
        };
        let seats = BySide(new.levels.map(|level| level.map_or(Seat::Person, Seat::Engine)));
        let clocks = new.clock.map(|[start, increment]| Clocks::new(start, increment)).transpose()?;
        app.library.add(&[Sitting::new(game, seats, clocks)?]).map(Json)
    };
    aside(&app, start).await
}

#[derive(Deserialize)]
struct Loading {
    /// The rules of records that name none.
    variant: Option<String>,
    /// Whether to answer with a [`LoadReport`], and not with the games' names alone.
    #[serde(default)]
    report: bool,
}

#[derive(Serialize)]
struct LoadReport {
    ids: Vec<Id>,
    warnings: Vec<String>,
}

async fn load(State(app): Shared, Query(loading): Query<Loading>, text: Bytes) -> Answer<Response> {
    let load = move |app: &App| {
        let usual = app.catalogue.variant_or_default(loading.variant.as_deref())?;
        let Loaded { sittings, warnings } = read_records(&text[..], &app.catalogue, &usual, MOST_LOADED)
            .context("the file cannot be loaded")?;
        let ids = app.library.add(&sittings)?;
        Ok(if loading.report {
            Json(LoadReport { ids, warnings }).into_response()
        } else {
            Json(ids).into_response()
        })
    };
    aside(&app, load).await
}

#[derive(Deserialize)]
struct Look {
    ply: Option<usize>,
    viewer: Option<Colour>,
}

async fn look(State(app): Shared, Path(id): Path<Id>, Query(look): Query<Look>) -> Answer<Json<Snapshot>> {
    at(&app, &id, move |id, sitting| {
        Snapshot::new(id, sitting, look.viewer.map(Side::from), look.ply).map(Json)
    })
    .await
}

async fn time(State(app): Shared, Path(id): Path<Id>) -> Answer<Json<Time>> {
    at(&app, &id, |_, sitting| Ok(Json(Time::new(sitting)))).await
}

async fn record(State(app): Shared, Path(id): Path<Id>) -> Answer<String> {
    let record = |_: &Id, sitting: &mut Sitting| match sitting.viewer(None)? {
        None => Ok(sitting.record()),
        Some(_) => Err(Fault(
            StatusCode::FORBIDDEN,
            "its record would give secrets away, until it is over".to_owned(),
        )),
    };
    at(&app, &id, record).await
}

async fn analyse(
    State(app): Shared,
    Path(id): Path<Id>,
    Json(question): Json<Question>,
) -> Answer<Json<Analysis>> {
    let (game, limits) = at(&app, &id, move |_, sitting| Ok(question.posed(sitting)?)).await?;
    let report = app.searches.search(id, game.view(), limits).await?;
    Ok(Json(Analysis::new(&*game, &report)))
}

/// A change to a game, by someone who has seen so many of its actions.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Order {
    command: Command,
    ply: usize,
    viewer: Option<Colour>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Command {
    Act(String),
    /// Lets chance or the engine make one action.
    GoOn,
    TakeBack,
    Resign,
    Branch,
}

fn moved_on() -> Fault {
    Fault(StatusCode::CONFLICT, "the game has moved on, perhaps in another tab".to_owned())
}

async fn obey(State(app): Shared, Path(id): Path<Id>, Json(order): Json<Order>) -> Answer<Json<Snapshot>> {
    let Order { command, ply, viewer } = order;
    if let Command::Branch = command {
        let branch = at(&app, &id, move |_, sitting| Ok(sitting.branch(ply)?)).await?;
        let id = aside(&app, move |app| app.library.add(&[branch])).await?.remove(0);
        return look(State(app), Path(id), Query(Look { ply: None, viewer })).await;
    }
    let change = move |_: &Id, sitting: &mut Sitting| {
        // Without a word on who is looking, it is whoever gave the order, and not whoever acts after it.
        let viewer = sitting.viewer(viewer.map(Side::from))?.map(Colour::from).or(viewer);
        match command {
            _ if sitting.game().history().len() != ply => return Err(moved_on()),
            Command::Act(text) => sitting.act(&text)?,
            Command::TakeBack => sitting.take_back()?,
            Command::Resign => sitting.resign()?,
            Command::GoOn | Command::Branch => {
                let search = sitting.go_on(&mut rand::rng())?;
                return Ok((viewer, search.map(|search| (search, sitting.game().history().to_vec()))));
            }
        }
        Ok((viewer, None))
    };
    let (viewer, search) = at(&app, &id, change).await?;
    if let Some(((view, limits), history)) = search {
        let report = app.searches.search(id.clone(), view, limits).await?;
        let chosen = report.best_action().context("the engine has no action")?;
        let answer = move |_: &Id, sitting: &mut Sitting| match sitting.ending() {
            _ if sitting.game().history() != history => Err(moved_on()),
            Some(_) => Ok(()),
            None => Ok(sitting.answer(chosen)?),
        };
        at(&app, &id, answer).await?;
    }
    look(State(app), Path(id), Query(Look { ply: None, viewer })).await
}
