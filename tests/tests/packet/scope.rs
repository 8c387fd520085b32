//! The ship scope that a caller requires.

use kryverify::packet::{self, ClaimId, ClaimStatus, Gate, Options, Require, ShipScope};
use kryverify::{Reason, Verdict, host};
use kryverify_tests::packet::entries;
use kryverify_vectors::mint::packet::{Draft, NOW, forged};

fn broken_chain() -> Draft {
    Draft::demo().set("attestation", "/links/0/chain_hash", "0".repeat(64)).failing(&["attestation_verifies"])
}

#[test]
fn a_scope_below_the_required_one_is_invalid_and_keeps_its_figures() {
    let drafts = [broken_chain(), Draft::demo(), Draft::default()];
    for (draft, requirements_met) in drafts.iter().zip(1..) {
        let files = draft.build();
        let verify = |require| host::verify_packet(entries(&files), &Options::at(NOW), require);
        let truthful = verify(Require::None).unwrap();
        for (rank, require) in [Require::None, Require::Internal, Require::External].into_iter().enumerate() {
            assert_eq!(verify(require).is_ok(), rank < requirements_met);
            let Err(rejection) = verify(require) else { continue };
            assert_eq!(
                (rejection.verdict(), rejection.failure.reason),
                (Verdict::Invalid, Reason::ScopeTooLow)
            );
            assert_eq!(
                (rejection.figures(), rejection.required_scope()),
                (Some(&*truthful), Some(require.scope()))
            );
        }
    }
}

#[test]
fn the_default_refuses_a_broken_chain_and_names_the_check() {
    let files = broken_chain().build();
    let rejection = packet::verify(entries(&files), &Options::at(NOW), &mut vec![0; 1 << 20]).unwrap_err();
    assert!(!rejection.figures().unwrap().gates.passes(Gate::Kill));
    assert_eq!(rejection.required_scope(), Some(ShipScope::Internal));
    assert!(rejection.to_string().contains("(attestation_verifies: attestation.links[0]"), "{rejection}");
    let report = serde_json::to_value(&rejection).unwrap();
    assert_eq!([&report["verdict"], &report["ship_scope"]], ["INVALID", "do_not_ship"]);
}

#[test]
fn an_untruthful_packet_has_no_figures_whatever_its_scope() {
    let lie = forged(&broken_chain().build(), |artifact| artifact["savings_report"]["records"] = 6.into());
    let rejection = host::verify_packet(entries(&lie), &Options::at(NOW), Require::default()).unwrap_err();
    assert_eq!((rejection.failure.reason, rejection.figures()), (Reason::ArtifactMismatch, None));
}

#[test]
fn a_claim_is_looked_up_by_its_id() {
    let packet = crate::agrees(&Draft::demo(), "a demo");
    assert!(ClaimId::ALL.iter().zip(packet.claims).all(|(id, claim)| id.name() == claim.id));
    assert_eq!(packet.claim(ClaimId::InternalEfficiencyArtifact), ClaimStatus::Allowed);
    assert_eq!(packet.claim(ClaimId::ExternalVerifiedSavings), ClaimStatus::Blocked);
    assert_eq!(packet.claim(ClaimId::TradeableToken), ClaimStatus::Forbidden);
}
