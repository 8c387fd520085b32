import CKryVerify
import Foundation

extension Packet {
    /// Verifies the packet in a directory. It reads only the files that the check needs, and follows no symlink.
    public static func verify(directory: URL, now: Date = Date()) throws(VerificationError) -> Packet {
        guard directory.isFileURL else { throw VerificationError(notChecked: .badArgument, field: "directory") }
        let directory = Directory(path: directory.path)
        var entries = try directory.list()
        var artifact = Data()
        if let index = entries.firstIndex(where: { $0.name == "artifact.json" }) {
            artifact = try directory.read(&entries[index], limit: Int(KRY_PACKET_MAX_FILE)) ?? Data()
        }
        var limits = Array(repeating: 0, count: entries.count)
        try expectSuccess { _ in
            entries.withPointer { entries, count in
                artifact.withPointer { kry_packet_read_limits(&limits, entries, count, $0, $1) }
            }
        }
        for (index, limit) in limits.enumerated() where limit > 0 {
            try directory.read(&entries[index], limit: limit)
        }
        return try verify(entries, now: now)
    }
}

private struct Directory {
    /// Far more than a packet has. It ends the walk of a directory that is no packet.
    static let mostEntries = 50_000

    let path: String

    /// Every entry at every depth, with no file read.
    func list() throws(VerificationError) -> [Packet.Entry] {
        var entries: [Packet.Entry] = []
        var folders = [""]
        while let folder = folders.popLast() {
            for child in try access(folder, Self.names) {
                guard entries.count < Self.mostEntries else {
                    throw failure(.inputTooLarge, "", "The directory has more than \(Self.mostEntries) entries")
                }
                let entry = Packet.Entry(folder + child, try kind(of: folder + child))
                if entry.kind == .directory { folders.append(entry.name + "/") }
                entries.append(entry)
            }
        }
        return entries
    }

    /// Gives an unread file its bytes, unless it is over the limit.
    @discardableResult
    func read(_ entry: inout Packet.Entry, limit: Int) throws(VerificationError) -> Data? {
        guard case .unread(let size) = entry.kind, size <= limit else { return nil }
        let data = try access(entry.name) { path in
            // Since it was listed, a symlink or a pipe may have taken its place.
            let descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)
            guard descriptor >= 0 else { throw POSIXError.last }
            return try FileHandle(fileDescriptor: descriptor, closeOnDealloc: true).read(upToCount: size + 1) ?? Data()
        }
        guard data.count == size else { throw failure(.unreadable, entry.name, "It changed while it was read") }
        entry.kind = .file(data)
        return data
    }

    /// `FileManager` hides some names that start with "._", and a packet must account for every entry.
    private static func names(in path: String) throws -> [String] {
        guard let folder = opendir(path) else { throw POSIXError.last }
        defer { closedir(folder) }
        var names: [String] = []
        while names.count <= mostEntries {
            errno = 0
            guard let entry = readdir(folder) else {
                guard errno == 0 else { throw POSIXError.last }
                break
            }
            let name = withUnsafePointer(to: &entry.pointee.d_name) {
                String(cString: UnsafeRawPointer($0).assumingMemoryBound(to: CChar.self))
            }
            if name != "." && name != ".." { names.append(name) }
        }
        return names
    }

    private func kind(of name: String) throws(VerificationError) -> Packet.Entry.Kind {
        let attributes = try access(name, FileManager.default.attributesOfItem)
        return switch attributes[.type] as? FileAttributeType {
        case .typeRegular: .unread(size: Int(clamping: attributes[.size] as? UInt64 ?? .max))
        case .typeDirectory: .directory
        case .typeSymbolicLink: .symlink
        default: .special
        }
    }

    private func access<Output>(_ name: String, _ body: (String) throws -> Output) throws(VerificationError) -> Output {
        do {
            return try body("\(path)/\(name)")
        } catch {
            throw failure(.unreadable, name, error.localizedDescription)
        }
    }

    private func failure(_ reason: Reason, _ name: String, _ cause: String) -> VerificationError {
        let file = name.nonEmpty ?? path
        return VerificationError(notChecked: reason).with(Packet.Fault(file: file, message: "\(file): \(cause)"))
    }
}

extension POSIXError {
    fileprivate static var last: POSIXError { POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO) }
}
