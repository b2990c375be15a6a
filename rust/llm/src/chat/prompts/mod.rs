//! What a language model is asked, and how its replies are read. Each kind of request has a file,
//! which adds a method to [`Client`](super::Client). Nothing here knows HTTP.

mod builder;
pub mod claims;
mod filter;
mod invent;
pub mod judges;
mod language_model;
mod lean;
pub mod marginal;
pub mod propose;
pub mod prove;
mod reply;
