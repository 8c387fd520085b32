// The timed work of each format. A case's fields are looked up before the clock starts.

import Cases
import Foundation
import KryVerify

typealias Job = () throws -> Void

let formats: [(String, @Sendable (Case) throws -> Job)] = [
    ("attestation", attestation), ("pdr", pdr), ("nep413", nep413), ("merkle", merkle), ("receipt", receipt),
    ("webhook", webhook), ("packet", packet), ("authorship", authorship), ("registry", registry),
]

private func attestation(_ workload: Case) -> Job {
    guard workload.text("mode") == "reader" else { return workload.oneByOne { try Attestation.verify($0) } }
    return workload.oneByOne { input in
        var stream = Attestation.Stream()
        stream.update(input)
        return try stream.finish()
    }
}

private func authorship(_ workload: Case) -> Job {
    let signature = workload["signature"]
    let trusted = workload.bytes("signer").map(SignedAttestation.Trusted.signer) ?? .council(workload["council"])
    return workload.oneByOne { try SignedAttestation.verify($0, signature: signature, by: trusted) }
}

private func registry(_ workload: Case) -> Job {
    workload.oneByOne { try Registry.verify($0) }
}

private func pdr(_ workload: Case) throws -> Job {
    if workload.text("mode") == "set" {
        let keys = try workload.all("key").map { try Ed25519Key(rawRepresentation: $0) }
        return workload.throughNewSet({ try NotaryKeys(keys) }, verify: { try PDR.verify($0, keys: $1) })
    }
    return try workload.job(
        key: workload.key(), prepare: { try $0.prepared(windowBits: $1) },
        one: { try PDR.verify($0, key: $1) }, batch: { PDR.verify(batch: $0, key: $1) })
}

private func nep413(_ workload: Case) throws -> Job {
    let recipient = workload["recipient"].text
    return try workload.job(
        key: workload.key(), prepare: { try $0.prepared(windowBits: $1) },
        one: { try WalletMessage.verify($0, key: $1, recipient: recipient, nonce: nil) },
        batch: { WalletMessage.verify(batch: $0, key: $1, recipient: recipient, nonce: nil) })
}

private func merkle(_ workload: Case) throws -> Job {
    let (root, size): (Bytes32, UInt64) = (try Bytes32(workload["root"]), workload.number("size") ?? 0)
    return workload.oneByOne { try MerkleLeaf.verify($0, root: root, treeSize: size) }
}

private func receipt(_ workload: Case) throws -> Job {
    let (expected, keyID, jwks) = (try workload.expectedReceipt(), workload.text("kid") ?? "", workload["jwks"])
    if workload.text("mode") == "set" {
        return workload.throughNewSet(
            { try IssuerKeys(jwks) }, verify: { try Receipt.verify($0, keys: $1, expecting: expected) })
    }
    return try workload.job(
        key: workload.jwks, prepare: { try $0.prepared(keyID: keyID, for: .receipts, windowBits: $1) },
        one: { try Receipt.verify($0, keys: $1, expecting: expected) },
        batch: { Receipt.verify(batch: $0, keys: $1, expecting: expected) })
}

private func webhook(_ workload: Case) throws -> Job {
    let (headers, url, now, keyID) = (workload.headers, workload["url"].text, workload.now, workload["kid"].text)
    return try workload.job(
        key: workload.jwks, prepare: { try $0.prepared(keyID: keyID, for: .webhooks, windowBits: $1) },
        one: { try Webhook.verify($0, headers: headers, url: url, keys: $1, now: now) })
}

private func packet(_ workload: Case) -> Job {
    let (entries, now, check) = (workload.entries, workload.now, workload.verdictCheck)
    return { try check { _ = try Packet.verify(entries, now: now) } }
}

extension Case {
    /// The work that `mode` names.
    fileprivate func job<Key, Verified>(
        key: Key, prepare: @escaping (Key, Int) throws -> Key, one: @escaping (Data, Key) throws -> Verified,
        batch: (([Data], Key) -> [Result<Verified, VerificationError>])? = nil
    ) throws -> Job {
        let windowBits: Int = number("window_bits") ?? 0
        let prepared = try prepare(key, windowBits)
        switch (self["mode"].text, batch) {
        case ("prepare", _):
            return { _ = try prepare(key, windowBits) }
        case ("batch", let batch?):
            let (inputs, check) = (all("input"), verdictCheck)
            return {
                for result in batch(inputs, prepared) { try check { _ = try result.get() } }
            }
        case ("prepared", _):
            return oneByOne { try one($0, prepared) }
        default:
            return oneByOne { try one($0, key) }
        }
    }

    fileprivate func oneByOne<Verified>(_ verify: @escaping (Data) throws -> Verified) -> Job {
        let (inputs, check) = (all("input"), verdictCheck)
        return {
            for input in inputs { try check { _ = try verify(input) } }
        }
    }

    /// Making the key set is part of the timed work.
    fileprivate func throughNewSet<Keys, Verified>(
        _ newSet: @escaping () throws -> Keys, verify: @escaping (Data, Keys) throws -> Verified
    ) -> Job {
        let (inputs, check) = (all("input"), verdictCheck)
        return {
            let keys = try newSet()
            for input in inputs { try check { _ = try verify(input, keys) } }
        }
    }

    fileprivate var verdictCheck: VerdictCheck { VerdictCheck(name: name, isValid: self["verdict"].text == "VALID") }
}

/// Ends the run at a wrong verdict, whose time would mean nothing.
private struct VerdictCheck {
    let name: String
    let isValid: Bool

    func callAsFunction(_ verify: () throws -> Void) throws {
        do {
            try verify()
        } catch let error as VerificationError where error.verdict == .invalid && !isValid {
            return
        }
        guard isValid else { fatalError("\(name) was accepted") }
    }
}
