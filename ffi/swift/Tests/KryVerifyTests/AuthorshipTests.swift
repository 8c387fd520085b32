import Cases
import Foundation
import KryVerify
import XCTest

final class AuthorshipTests: XCTestCase {
    func testSignedAttestations() throws {
        for vector in try cases("authorship") {
            let trusted = vector.bytes("signer").map(SignedAttestation.Trusted.signer) ?? .council(vector["council"])
            let verified = vector.check {
                try SignedAttestation.verify(vector["input"], signature: vector["signature"], by: trusted)
            }
            guard let signed = verified else { continue }
            vector.expect([signed.scheme, signed.algorithm], [vector["scheme"].text, vector["alg"].text])
            vector.expect(
                [signed.threshold, signed.councilSize], [vector.number("threshold"), vector.number("council_size")])
            vector.expect(signed.signers.map(\.name), vector.all("name").map(\.text))
            let fingerprints = signed.signers.map { $0.fingerprint.map { String(format: "%02x", $0) }.joined() }
            vector.expect(fingerprints, vector.all("fingerprint").map(\.text))
            vector.expect(signed.attestation.unchecked, .anchor)
        }
    }
}
