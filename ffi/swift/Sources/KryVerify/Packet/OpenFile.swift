import Foundation

/// A file or a folder by its descriptor.
///
/// What a folder holds is opened by its bare name and never through a symlink, so a folder that is swapped for one
/// during the run leads nowhere.
final class OpenFile {
    /// A name in a folder, which need not be UTF-8.
    struct Name {
        /// It ends in a NUL.
        let characters: [CChar]

        var text: String { characters.dropLast().withUnsafeBytes { String(decoding: $0, as: UTF8.self) } }
    }

    /// `O_NONBLOCK` keeps a pipe from blocking the call, should one take a file's place.
    private static let forReading = O_RDONLY | O_NONBLOCK | O_CLOEXEC

    private let descriptor: Int32

    private init(descriptor: Int32) throws {
        guard descriptor >= 0 else { throw POSIXError.last }
        self.descriptor = descriptor
    }

    convenience init(path: String, flags: Int32 = 0) throws {
        try self.init(descriptor: openat(AT_FDCWD, path, Self.forReading | flags))
    }

    deinit { close(descriptor) }

    func open(_ name: Name, flags: Int32 = 0) throws -> OpenFile {
        try OpenFile(descriptor: openat(descriptor, name.characters, Self.forReading | O_NOFOLLOW | flags))
    }

    func kind(of name: Name) throws -> Packet.Entry.Kind {
        var status = stat()
        guard fstatat(descriptor, name.characters, &status, AT_SYMLINK_NOFOLLOW) == 0 else { throw POSIXError.last }
        return switch status.st_mode & S_IFMT {
        case S_IFREG: .unread(size: Int(clamping: status.st_size))
        case S_IFDIR: .directory
        case S_IFLNK: .symlink
        default: .special
        }
    }

    /// `FileManager` hides some names that start with "._", and a packet must account for every entry.
    func names(atMost most: Int) throws -> [Name] {
        // The stream closes the descriptor that it is given, so it gets one of its own.
        let own = openat(descriptor, ".", Self.forReading | O_DIRECTORY)
        guard let stream = own < 0 ? nil : fdopendir(own) else {
            defer { if own >= 0 { close(own) } }
            throw POSIXError.last
        }
        defer { closedir(stream) }
        var names: [Name] = []
        while names.count < most {
            errno = 0
            guard let entry = readdir(stream) else {
                guard errno == 0 else { throw POSIXError.last }
                break
            }
            let name = withUnsafePointer(to: &entry.pointee.d_name) {
                let start = UnsafeRawPointer($0).assumingMemoryBound(to: CChar.self)
                return Name(characters: Array(UnsafeBufferPointer(start: start, count: strlen(start) + 1)))
            }
            if name.text != "." && name.text != ".." { names.append(name) }
        }
        return names
    }

    /// Only a regular file is read.
    func read(upToCount count: Int) throws -> Data {
        var status = stat()
        guard fstat(descriptor, &status) == 0 else { throw POSIXError.last }
        guard status.st_mode & S_IFMT == S_IFREG else { throw POSIXError(.EINVAL) }
        return try withExtendedLifetime(self) {
            try FileHandle(fileDescriptor: descriptor, closeOnDealloc: false).read(upToCount: count) ?? Data()
        }
    }
}

extension POSIXError {
    fileprivate static var last: POSIXError { POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO) }
}
