//! A receipt's three parts (RFC 7515), and the rules for its header.

use super::repeats::refuse_repeats;
use super::{Jwks, KeyUse, MAX_DER_LEN, fixed_signature};
use crate::invariant::OrEmpty;
use crate::json::{self, Field, Str, Value};
use crate::signature::{Es256Key, Signature};
use crate::{Failure, Reason};
use base64ct::{Base64UrlUnpadded, Encoding};

/// The token in what people hold: the token with white space around it, or a reply or problem body with a
/// `receipt` member.
pub fn find_token(input: &[u8]) -> Result<&[u8], Failure> {
    let text = crate::saved::trim(input);
    if !text.starts_with(b"{") {
        return Ok(text);
    }
    let [receipt] = Field::unique(json::parse(input)?, ["receipt"])?;
    // No JSON writer escapes a dot or a character of base64url.
    Ok(receipt.string()?.spelling())
}

/// A token, split. The header and the claims are still in base64url.
pub struct Jws<'a> {
    pub header: &'a [u8],
    pub claims: &'a [u8],
    pub signature: Signature,
}

impl<'a> Jws<'a> {
    pub fn split(input: &'a [u8]) -> Result<Self, Failure> {
        let token = find_token(input)?;
        // Splitting goes byte by byte, so it takes only the two short parts. `contains` reads the claims much faster.
        let mut parts = token.split(|&byte| byte == b'.');
        let (header, signature) = (parts.next().or_empty(), parts.next_back().unwrap_or(token));
        let claims = token.get(header.len() + 1..token.len().saturating_sub(signature.len() + 1));
        let Some(claims) = claims.filter(|claims| !claims.contains(&b'.')) else {
            return Err(if token.is_empty() { Reason::EmptyInput } else { Reason::NotAJws }.into());
        };
        let signature = fixed_signature(Base64UrlUnpadded::decode(signature, &mut [0; MAX_DER_LEN]));
        Ok(Self { header, claims, signature: signature.map_err(|reason| reason.in_field("signature"))? })
    }

    /// The bytes that the signature covers.
    pub const fn signed(&self) -> [&'a [u8]; 3] {
        [self.header, b".", self.claims]
    }

    /// Checks the header, and returns the id of the key that it names.
    pub fn kid<'w>(&self, mut workspace: &'w mut [u8]) -> Result<Str<'w>, Failure> {
        let header = decode_part(self.header, "header", &mut workspace)?;
        let header = parse_object(header, "header", workspace)?;
        let [alg, typ, kid, crit] = Field::unique(header, ["alg", "typ", "kid", "crit"])?;
        alg.ensure_text("ES256", Reason::WrongAlgorithm)?;
        typ.ensure(is_receipt_type(typ.string()?), Reason::WrongType)?;
        crit.ensure(crit.value.is_none(), Reason::CriticalHeader)?;
        Ok(kid.string()?)
    }

    /// Checks the header, and finds the key that it names.
    pub fn key(&self, jwks: &Jwks<'_>, workspace: &mut [u8]) -> Result<Es256Key, Failure> {
        let kid = self.kid(workspace)?;
        jwks.find(&|candidate| candidate.cmp(&kid), KeyUse::Receipts)
    }
}

/// `typ` is a media type, so RFC 7515 lets it have any case, with or without `application/`.
fn is_receipt_type(typ: Str<'_>) -> bool {
    const MEDIA_TYPE: &[u8] = b"application/ckrets-receipt+jwt";
    let mut buffer = [0; MEDIA_TYPE.len()];
    let Ok(len) = typ.unescape(&mut buffer).map(str::len) else { return false };
    buffer.make_ascii_lowercase();
    (len == MEDIA_TYPE.len() || len == "ckrets-receipt+jwt".len())
        && MEDIA_TYPE.ends_with(buffer.get(..len).or_empty())
}

/// Decodes a part into the start of the workspace, and leaves the rest of the workspace.
pub fn decode_part<'w>(
    part: &[u8],
    name: &'static str,
    workspace: &mut &'w mut [u8],
) -> Result<&'w [u8], Failure> {
    let room =
        workspace.split_off_mut(..part.len() - part.len().div_ceil(4)).ok_or(Reason::WorkspaceTooSmall)?;
    Base64UrlUnpadded::decode(part, room).map_err(|_| Reason::BadBase64.in_field(name))
}

/// Reads a decoded part as an object with no repeated member.
pub fn parse_object<'a>(
    text: &'a [u8],
    name: &'static str,
    scratch: &mut [u8],
) -> Result<Value<'a>, Failure> {
    // An offset into the decoded text would mislead whoever holds the token.
    let object = json::parse(text).map_err(|failure| failure.reason.in_field(name))?;
    object.members().ok_or(Reason::NotAnObject.in_field(name))?;
    refuse_repeats(object, scratch).map_err(|reason| reason.in_field(name))?;
    Ok(object)
}
