//! Signed attestations: VALID names only keys that the minter holds, over the bytes that it signed.

#![no_main]

use kryverify::authorship::{self, Proof, Trusted};
use kryverify::{Verdict, attestation, host};
use kryverify_fuzz::seed::{pick, seed};
use kryverify_fuzz::{check_with_less, choices, fields, given, verdict};
use kryverify_vectors::mint::sha256;
use kryverify_vectors::suites::authorship::{AUTHOR, OUTSIDER, cases, document};
use std::collections::HashSet;
use std::sync::LazyLock;

/// The digest of each document that a case signs, with each of its true signers. The outsider signed one of them too.
static SIGNED: LazyLock<HashSet<([u8; 32], Vec<u8>)>> = LazyLock::new(|| {
    let signers = |case: &kryverify_vectors::case::Case| {
        let digest = sha256(case.get("input").unwrap());
        Vec::from_iter(case.all("fingerprint").map(|fingerprint| (digest, fingerprint.to_vec())))
    };
    cases().iter().flat_map(signers).chain([(sha256(document()), OUTSIDER.fingerprint().into())]).collect()
});
static KEY: LazyLock<String> = LazyLock::new(|| AUTHOR.key_file());

libfuzzer_sys::fuzz_target!(
    init: seed(&["authorship"], |case| vec![pick(case, &["input", "signature", "signer", "council"])]),
    |input: &[u8]| run(input)
);

fn run(input: &[u8]) {
    let ([document, signature, signer, council], mut random) = (fields(input), choices(input));
    let options = &attestation::Options::default();
    let proof =
        Proof { signature, trusted: given(council).map_or(Trusted::Signer(signer), Trusted::Council) };
    let outcome = host::verify_signed(document, &proof, options).map_err(|error| error.failure);
    if verdict(&outcome) != Verdict::NotChecked {
        let run = |workspace: &mut [u8]| authorship::verify(document, &proof, options, workspace);
        check_with_less(&outcome, proof.workspace_size(options) + random.usize(..4000), run);
    }
    for signer in outcome.iter().flat_map(|signed| &signed.authorship().signers) {
        let fingerprint: String = signer.fingerprint().iter().map(|byte| format!("{byte:02x}")).collect();
        assert!(SIGNED.contains(&(sha256(document), fingerprint.into())));
    }

    // Signed again, a document has the verdict that it has alone.
    if random.u8(..4) == 0 {
        let file = AUTHOR.signature_file(document).to_string();
        let proof = Proof { signature: file.as_bytes(), trusted: Trusted::Signer(KEY.as_bytes()) };
        let signed =
            host::verify_signed(document, &proof, options).map(|signed| signed.attestation().figures);
        assert_eq!(signed, host::verify_attestation(document, options).map(|alone| alone.figures));
    }
}
