import Cases
import Foundation
import KryVerify
import XCTest

final class RegistryTests: XCTestCase {
    func testRegistriesAndOffers() throws {
        for vector in try cases("registry") {
            let (anchor, party) = (vector.bytes("registry_anchor"), vector.text("party"))
            var offer: Registry.Offer?
            let verified = vector.check {
                let registry = try Registry.verify(vector["registry"], anchor: anchor, party: party)
                offer = try vector.bytes("offer")?.double.map {
                    try registry.checkOffer(of: $0, against: Attestation.verify(vector["input"]))
                }
                return registry
            }
            guard let registry = verified else { continue }
            vector.expect(
                [registry.entries, registry.parties, registry.grants, registry.anchoredParties],
                ["entries", "parties", "grants", "anchored_parties"].compactMap { vector.number($0) })
            vector.expect(registry.unchecked.contains(.registryAnchor), vector.text("unchecked") == "registry_anchor")
            vector.expect(registry.settled, vector.bytes("settled")?.double)
            vector.expect(offer?.available, vector.bytes("available")?.double)

            var stream = Registry.Stream(anchor: anchor, party: party)
            for chunk in vector["registry"].chunks(of: 7) { stream.update(chunk) }
            vector.expect(try stream.finish(), registry)
        }
    }
}
