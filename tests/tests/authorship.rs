//! Signed attestations: the cases, cut anywhere, and that the signature and the verdict are about the same bytes.

use kryverify::attestation::Options;
use kryverify::authorship::{self, MAX_SIGNERS, Proof, Signed, Stream, Trusted};
use kryverify::{Failure, Reason, Streaming, host};
use kryverify_vectors::case::Case;
use kryverify_vectors::mint::author::{Author, council_file, policy};
use kryverify_vectors::mint::json::reversed;
use kryverify_vectors::mint::{savings, sha256};
use kryverify_vectors::suites::authorship::{AUTHOR, cases, document};

fn proof(case: &Case) -> Proof<'_> {
    let trusted = case.get("signer").map(Trusted::Signer).or(case.get("council").map(Trusted::Council));
    Proof { signature: case.get("signature").unwrap(), trusted: trusted.unwrap() }
}

/// Gives the stream each of `passes` in turn, the last as often as it asks, with only the workspace that it wants.
fn in_chunks(passes: &[&[u8]], proof: &Proof, size: usize) -> Result<Signed, Failure> {
    let mut workspace = vec![0xA5; proof.workspace_size(&Options::default())];
    let mut stream = Stream::new(proof, &Options::default(), &mut workspace);
    let mut passes = passes.iter().chain(passes.last().into_iter().cycle());
    loop {
        for chunk in passes.next().unwrap().chunks(size).chain([&[][..]]) {
            workspace.resize(stream.workspace_wanted(chunk.len()).max(workspace.len()), 0xA5);
            stream.update(&mut workspace, chunk);
        }
        let verdict = stream.finish(&mut workspace);
        if !stream.rewind() {
            assert_eq!(stream.finish(&mut workspace).unwrap_err().reason, Reason::BadState);
            return verdict;
        }
    }
}

#[test]
fn every_case_has_its_verdict_and_signers_however_it_arrives() {
    for case in cases() {
        let (input, proof, options) = (case.get("input").unwrap(), proof(&case), &Options::default());
        let verdict = authorship::verify(input, &proof, options, &mut vec![0; 1 << 20]);
        let reason = verdict.as_ref().map_or_else(|failure| failure.reason, |_| Reason::Verified);
        assert_eq!(Some(reason.name()), case.text("reason"), "{}", case.name());
        for size in [1, 135, 137] {
            assert_eq!(in_chunks(&[input], &proof, size), verdict, "{}", case.name());
        }
        let on_hosts = [
            host::verify_signed(input, &proof, options),
            host::verify_signed_reader(input, &proof, options),
            host::verify_signed_seekable(std::io::Cursor::new(input), &proof, options),
        ];
        assert!(on_hosts.into_iter().all(|outcome| outcome.map_err(|error| error.failure) == verdict));

        let Ok(signed) = verdict else { continue };
        let found = signed.authorship();
        assert_eq!(
            [Some(found.scheme.name()), Some(found.algorithm.name())],
            [case.text("scheme"), case.text("alg")]
        );
        assert_eq!(found.message_sha256, sha256(input));
        assert!(
            found
                .signers
                .iter()
                .map(|signer| hex::encode(signer.fingerprint()).into_bytes())
                .eq(case.all("fingerprint"))
        );
        assert!(found.signers.iter().map(|signer| signer.name().as_bytes()).eq(case.all("name")));
        assert!(
            signed
                .attestation()
                .unchecked
                .iter()
                .map(|caveat| caveat.name().as_bytes())
                .eq(case.all("unchecked"))
        );
    }
}

#[test]
fn a_signature_over_one_pass_never_covers_another_document_in_the_other() {
    // These differ only in what the second pass alone reads.
    let [signed, other] = [1.0, 2.0].map(|ts| {
        let link = savings::with(savings::link(1, 10.0), serde_json::json!({ "sealed_evidence": ts }));
        reversed(&savings::attestation(vec![link])).to_string().into_bytes()
    });
    let (file, key) = (AUTHOR.signature_file(&signed).to_string(), AUTHOR.key_file());
    let proof = Proof { signature: file.as_bytes(), trusted: Trusted::Signer(key.as_bytes()) };
    let reason = |passes: [&[u8]; 2]| in_chunks(&passes, &proof, 64).err().map(|failure| failure.reason);
    assert_eq!(reason([&signed, &signed]), None);
    assert_eq!(reason([&signed, &other]), Some(Reason::ChangedBetweenPasses));
    assert_eq!(reason([&other, &signed]), Some(Reason::NotTheSignedFile));
}

#[test]
fn a_short_workspace_names_one_that_is_enough() {
    let links = savings::producer_links(200, 0.05, 3);
    let (document, council) = (savings::attestation(links).to_string(), policy(&[AUTHOR], 1));
    let (file, council) =
        (council_file(document.as_bytes(), &council, &[AUTHOR]).to_string(), council.to_string());
    let proof = Proof { signature: file.as_bytes(), trusted: Trusted::Council(council.as_bytes()) };
    let run =
        |size| authorship::verify(document.as_bytes(), &proof, &Options::default(), &mut vec![0xA5; size]);
    let expected = run(1 << 20).unwrap();
    for size in (0..24_000).step_by(997) {
        let outcome = match run(size) {
            Err(Failure { workspace_needed: Some(needed), .. }) => run(needed),
            outcome => outcome,
        };
        assert_eq!(outcome.as_ref(), Ok(&expected), "in {size}");
    }
}

#[test]
fn the_largest_council_needs_every_one_of_its_signatures() {
    let members = Vec::from_iter((0..MAX_SIGNERS as u8).map(|seed| Author { level: 87, seed }));
    let mut council = policy(&members, MAX_SIGNERS);
    council["signers"][0]["name"] = "é".repeat(40).into();
    let mut file = council_file(&document(), &council, &members);
    let council = format!("{council:#}");
    let verify = |file: &serde_json::Value| {
        let file = format!("{file:#}");
        let proof = Proof { signature: file.as_bytes(), trusted: Trusted::Council(council.as_bytes()) };
        host::verify_signed(&document(), &proof, &Options::default())
    };
    let signers = verify(&file).unwrap().authorship().signers.clone();
    assert_eq!((signers.len(), signers[0].name()), (MAX_SIGNERS, &*"é".repeat(31)));
    file["signatures"][63]["signature"] = file["signatures"][0]["signature"].clone();
    assert_eq!(verify(&file).unwrap_err().failure.reason, Reason::TooFewSigners);
}

#[test]
fn the_attestations_options_still_apply() {
    let (file, key) = (AUTHOR.signature_file(&document()).to_string(), AUTHOR.key_file());
    let proof = Proof { signature: file.as_bytes(), trusted: Trusted::Signer(key.as_bytes()) };
    let anchor_of = |kry| savings::anchor(&savings::attestation(vec![savings::link(1, kry)]), 1).to_string();
    let verify = |anchor: String| {
        let options =
            Options { anchor: Some(anchor.as_bytes()), multipliers: Some(&[1.0]), ..Options::default() };
        host::verify_signed(&document(), &proof, &options)
    };
    assert!(verify(anchor_of(10.0)).unwrap().attestation().unchecked.is_empty());
    assert_eq!(verify(anchor_of(11.0)).unwrap_err().failure.reason, Reason::AnchorMismatch);
}
