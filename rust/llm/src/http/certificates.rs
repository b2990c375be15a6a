//! Chooses the certificate authorities that https connections trust.

use std::path::Path;

use rustls::pki_types::CertificateDer;
use rustls_native_certs::{load_certs_from_paths, load_native_certs};
use ureq::tls::{Certificate, RootCerts};

use crate::error::{Error, Result};

const FILE_VARIABLE: &str = "SSL_CERT_FILE";

/// The certificates in the file that `SSL_CERT_FILE` names. If that is not set, the system's, and
/// if the system has none, Mozilla's, which are built in.
pub fn trusted_roots() -> Result<RootCerts> {
    let Some(file) = std::env::var_os(FILE_VARIABLE).filter(|file| !file.is_empty()) else {
        return Ok(as_roots(&load_native_certs().certs).unwrap_or(RootCerts::WebPki));
    };
    let file = Path::new(&file);
    let loaded = load_certs_from_paths(Some(file), None);
    as_roots(&loaded.certs).ok_or_else(|| {
        let cause = match loaded.errors.first().and_then(std::error::Error::source) {
            Some(cause) => format!("cannot be read: {cause}"),
            None => "has no certificate".into(),
        };
        let advice = "Set it to a PEM file of certificates, or unset it";
        Error::setting(FILE_VARIABLE, format!("names {}, which {cause}. {advice}", file.display()))
    })
}

/// `certificates` in ureq's form, unless there are none.
fn as_roots(certificates: &[CertificateDer]) -> Option<RootCerts> {
    let owned = certificates.iter().map(|der| Certificate::from_der(der).to_owned());
    (!certificates.is_empty()).then(|| Vec::from_iter(owned).into())
}
