import CKryVerify
import Foundation

extension Packet {
    /// Verifies the packet in a directory. It reads only the files that the check needs, and follows no symlink.
    public static func verify(
        directory: URL, now: Date = Date(), requiring requirement: Requirement = .internalScope
    ) throws(VerificationError) -> Packet {
        guard directory.isFileURL else { throw VerificationError(notChecked: .badArgument, field: "directory") }
        try refuseArchive(at: directory.path)
        let root = try access(directory.path) { try OpenFile(path: directory.path, flags: O_DIRECTORY) }
        var listing = Listing(root: root)
        try listing.add(folder: root, at: [], named: directory.path)
        var artifact = Data()
        if let index = listing.entries.firstIndex(where: { $0.name == "artifact.json" }) {
            artifact = try listing.read(index, limit: Int(KRY_PACKET_MAX_FILE)) ?? Data()
        }
        var limits = Array(repeating: 0, count: listing.entries.count)
        try expectSuccess { _ in
            listing.entries.withPointer { entries, count in
                artifact.withPointer { kry_packet_read_limits(&limits, entries, count, $0, $1) }
            }
        }
        for (index, limit) in limits.enumerated() where limit > 0 {
            try listing.read(index, limit: limit)
        }
        return try verify(listing.entries, now: now, requiring: requirement)
    }
}

/// Every entry at every depth.
private struct Listing {
    let root: OpenFile
    var entries: [Packet.Entry] = []
    /// For each entry, the names that lead to it, as the system spells them.
    var paths: [[OpenFile.Name]] = []

    /// Adds all that a folder holds, with no file read.
    mutating func add(folder: OpenFile, at path: [OpenFile.Name], named: String) throws(VerificationError) {
        for child in try access(named, { try folder.names(atMost: Int(KRY_PACKET_MAX_ENTRIES) + 1) }) {
            let path = path + [child]
            let name = path.map(\.text).joined(separator: "/")
            guard entries.count < KRY_PACKET_MAX_ENTRIES, path.count <= KRY_PACKET_MAX_LEVELS else {
                let limits = "a packet may have \(KRY_PACKET_MAX_ENTRIES) entries, in \(KRY_PACKET_MAX_LEVELS) levels"
                throw failure(.inputTooLarge, name, limits)
            }
            let kind = try access(name) { try folder.kind(of: child) }
            entries.append(Packet.Entry(name, kind))
            paths.append(path)
            if kind == .directory {
                try add(folder: access(name) { try folder.open(child, flags: O_DIRECTORY) }, at: path, named: name)
            }
        }
    }

    /// Gives an unread file its bytes, unless it is over the limit.
    @discardableResult
    mutating func read(_ index: Int, limit: Int) throws(VerificationError) -> Data? {
        let (entry, path) = (entries[index], paths[index])
        guard case .unread(let size) = entry.kind, size <= limit, let name = path.last else { return nil }
        let data = try access(entry.name) { [root] in
            let folder = try path.dropLast().reduce(root) { try $0.open($1, flags: O_DIRECTORY) }
            return try folder.open(name).read(upToCount: size + 1)
        }
        guard data.count == size else { throw failure(.unreadable, entry.name, "It changed while it was read") }
        entries[index].kind = .file(data)
        return data
    }
}

/// Names the cause if the path is a compressed file, such as a packet that is still in its zip.
private func refuseArchive(at path: String) throws(VerificationError) {
    guard let start = try? OpenFile(path: path).read(upToCount: 16) else { return }
    do {
        _ = try CanonicalJSON.commitment(to: start)
    } catch {
        if error.reason == .zipInput || error.reason == .gzipInput { throw error }
    }
}

private func access<Output>(_ name: String, _ body: () throws -> Output) throws(VerificationError) -> Output {
    do {
        return try body()
    } catch {
        throw failure(.unreadable, name, error.localizedDescription)
    }
}

private func failure(_ reason: Reason, _ file: String, _ cause: String) -> VerificationError {
    VerificationError(notChecked: reason).with(Packet.Fault(file: file, message: "\(file): \(cause)"))
}
