//! The data of the HTML report, which `web/report` draws. Every score in it is computed here.

mod areas;
mod data;
mod matrix;
mod sources;

pub use data::Report;
