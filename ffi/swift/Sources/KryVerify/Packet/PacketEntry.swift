import CKryVerify
import Foundation

extension Packet {
    /// One entry of a packet's directory, at any depth.
    public struct Entry: Hashable, Sendable {
        /// What an entry is, as `lstat` tells it.
        public enum Kind: Hashable, Sendable {
            /// A regular file, with its bytes exactly as they are stored.
            case file(Data)
            /// A regular file that was not read: it is not needed, is over its limit, or could not be.
            case unread(size: Int)
            /// A directory. What it holds must be listed too.
            case directory
            /// A symlink, wherever it leads.
            case symlink
            /// A pipe, a socket or a device.
            case special
        }

        /// The path from the packet's directory, with `/` between its parts: "evidence/usage.jsonl".
        public var name: String
        /// What it is.
        public var kind: Kind

        /// An entry of this name and kind.
        public init(_ name: String, _ kind: Kind) {
            self.name = name
            self.kind = kind
        }

        /// The entry for C, but for a file's bytes.
        fileprivate func listed(_ copies: inout Copies) -> kry_packet_entry {
            let (kind, size) =
                switch kind {
                case .file(let data): (KRY_ENTRY_FILE, data.count)
                case .unread(let size): (KRY_ENTRY_UNREAD, size)
                case .directory: (KRY_ENTRY_DIRECTORY, 0)
                case .symlink: (KRY_ENTRY_SYMLINK, 0)
                case .special: (KRY_ENTRY_SPECIAL, 0)
                }
            return kry_packet_entry(
                name: copies.of(name.utf8), name_len: name.utf8.count, bytes: nil, len: size, kind: kind, reserved: 0)
        }
    }
}

/// More files than a valid packet has. Lending each takes a level of the stack, so any beyond these are copied.
private let mostLent = 16

extension [Packet.Entry] {
    func withPointer<Output>(_ body: (UnsafePointer<kry_packet_entry>?, Int) -> Output) -> Output {
        Copies.lasting { copies in
            var listed = map { $0.listed(&copies) }
            var lent: [(index: Int, data: Data)] = []
            for (index, entry) in enumerated() {
                guard case .file(let data) = entry.kind else { continue }
                if lent.count < mostLent { lent.append((index, data)) } else { listed[index].bytes = copies.of(data) }
            }
            return lend(lent[...], to: &listed) { body($0, $0.count) }
        }
    }
}

private func lend<Output>(
    _ files: ArraySlice<(index: Int, data: Data)>, to listed: inout [kry_packet_entry],
    _ body: ([kry_packet_entry]) -> Output
) -> Output {
    guard let file = files.first else { return body(listed) }
    return file.data.withPointer { bytes, _ in
        listed[file.index].bytes = bytes
        return lend(files.dropFirst(), to: &listed, body)
    }
}
