import CKryVerify
import Foundation

/// A ckrets webhook delivery that the issuer sent, with this body, to this URL, just now.
///
/// While a delivery is fresh, only remembering its `id` stops a replay.
public struct Webhook: Hashable, Sendable {
    /// The event's id.
    public let id: String
    /// When the delivery was signed.
    public let created: Date
    /// The body as it was signed: a JSON object.
    public let body: Data

    /// The headers that a delivery needs, from saved text: "Name: value" lines, the output of `curl -v`, or a JSON
    /// object. Verifies nothing.
    public static func headers(
        in text: some ContiguousBytes
    ) throws(VerificationError) -> [(name: String, value: String)] {
        let room = text.length
        var (bytes, lengths) = ([UInt8](repeating: 0, count: room), [UInt32](repeating: 0, count: 10))
        try expectSuccess { report in
            text.withPointer { kry_webhook_split_headers(&bytes, room, report, &lengths, $0, $1) }
        }
        var rest = bytes[...]
        let pieces = lengths.map { length in
            defer { rest = rest.dropFirst(Int(length)) }
            return String(decoding: rest.prefix(Int(length)), as: UTF8.self)
        }
        return stride(from: 0, to: pieces.count, by: 2).map { (pieces[$0], pieces[$0 + 1]) }
    }

    /// Verifies a POST as the receiver got it (RFC 9421).
    ///
    /// - Parameters:
    ///   - body: The body's exact bytes.
    ///   - headers: Every header, repeats included.
    ///   - url: The URL that the receiver registered with ckrets, not one rebuilt from the request.
    ///   - keys: The issuer's keys.
    ///   - now: The time at which the delivery must be fresh.
    public static func verify(
        _ body: some ContiguousBytes, headers: [(name: String, value: String)], url: String, keys: JWKS,
        now: Date = Date()
    ) throws(VerificationError) -> Webhook {
        try verify(body, headers: headers, url: url, now: now) { report, out, delivery, now in
            if let tables = keys.tables {
                kry_verify_webhook_prepared(
                    tables, tables.byteCount, report, out, delivery, keys.json, keys.json.count, now)
            } else {
                kry_verify_webhook(report, out, delivery, keys.json, keys.json.count, now)
            }
        }
    }

    /// The same under the keys that the set has at the time.
    public static func verify(
        _ body: some ContiguousBytes, headers: [(name: String, value: String)], url: String, keys: IssuerKeys,
        now: Date = Date()
    ) throws(VerificationError) -> Webhook {
        try verify(body, headers: headers, url: url, now: now) { report, out, delivery, now in
            keys.set.withCurrent { kry_verify_webhook_cached($0, report, out, delivery, $1, $1.byteCount, now) }
        }
    }

    private static func verify(
        _ body: some ContiguousBytes, headers: [(name: String, value: String)], url: String, now: Date,
        by call: (ReportPointer, UnsafeMutablePointer<kry_webhook>, UnsafePointer<kry_delivery>, UInt64) -> kry_result
    ) throws(VerificationError) -> Webhook {
        let now: UInt64 = try now.seconds(field: "now")
        let size = headers.reduce(0) { $0 + $1.name.utf8.count + $1.value.utf8.count }
        var pieces = Pieces(count: 2 * headers.count, byteCount: size)
        for (name, value) in headers {
            pieces.append(name.utf8)
            pieces.append(value.utf8)
        }
        var out = kry_webhook()
        try expectValid { report in
            Copies.lasting { copies in
                body.withPointer { body, length in
                    var delivery = kry_delivery(
                        url: copies.of(url.utf8), url_len: url.utf8.count,
                        headers: copies.of(pieces.bytes), headers_len: pieces.bytes.count,
                        header_lengths: copies.of(pieces.lengths), header_count: headers.count,
                        body: body, body_len: length)
                    return call(report, &out, &delivery, now)
                }
            }
        }
        return Webhook(
            id: try String(unescaping: out.id, in: body),
            created: Date(timeIntervalSince1970: TimeInterval(out.created)),
            body: body.withUnsafeBytes { Data($0) })
    }
}
