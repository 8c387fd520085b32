// Verifies the sample records: `swift run verify ../records`.

import Foundation
import KryVerify

let records = URL(fileURLWithPath: CommandLine.arguments.dropFirst().first ?? "../records")

func read(_ name: String) throws -> Data {
    try Data(contentsOf: records.appendingPathComponent(name))
}

do {
    let anchor = try read("savings.anchor.json")
    let attestation = try Attestation.verify(read("savings.json"), options: .init(anchor: anchor))
    print("VALID attestation: \(attestation.links) links, \(attestation.savings?.totalKRY ?? 0) KRY")

    let notary = try Ed25519Key("8a88e3dd7409f195fd52db2d3cba5d72ca6709bf1d94121bf3748801b40f6f5c")
    let pdr = try PDR.verify(read("pdr.txt"), key: notary, expecting: .init(issuer: "notary.example.near"))
    print("VALID PDR: work \(pdr.payloadHash)")

    let keys = try JWKS(read("jwks.json"))
    let receipt = try Receipt.verify(read("receipt.txt"), keys: keys, expecting: .init(issuer: "https://ckrets.ai"))
    print("VALID receipt: \(try receipt.string(forClaim: "jti"))")
} catch let error as VerificationError {
    print(error)
    exit(error.verdict == .notChecked ? 2 : 1)
} catch {
    print(error.localizedDescription)
    exit(2)
}
