//! A refusal: a status, and its cause as plain text.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

pub(crate) struct Fault(pub(crate) StatusCode, pub(crate) String);

pub(crate) type Answer<T> = Result<T, Fault>;

/// Unless it is said otherwise, the request was at fault.
impl<E: Into<anyhow::Error>> From<E> for Fault {
    fn from(error: E) -> Fault {
        Fault(StatusCode::BAD_REQUEST, format!("{:#}", error.into()))
    }
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}
