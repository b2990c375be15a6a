//! Clients for language models ([`chat`]) and sentence embedders ([`embed`]). All of the network
//! code of the program is here, in [`http`].

pub mod chat;
pub mod embed;
pub mod error;
pub mod http;
mod text;
