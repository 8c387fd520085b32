// swift-tools-version: 6.0

// SwiftPM looks for this file at the root of a repository. The package itself is in ffi/swift.

import PackageDescription

let package = Package(
    name: "libkryverify",
    platforms: [.macOS(.v11), .iOS(.v14)],
    products: [.library(name: "KryVerify", targets: ["KryVerify"])],
    targets: [
        .systemLibrary(name: "CKryVerify", path: "ffi/swift/Sources/CKryVerify", pkgConfig: "kryverify-static"),
        .target(name: "KryVerify", dependencies: ["CKryVerify"], path: "ffi/swift/Sources/KryVerify"),
        .target(name: "Cases", dependencies: ["KryVerify"], path: "ffi/swift/Tests/Cases"),
        .testTarget(name: "KryVerifyTests", dependencies: ["Cases"], path: "ffi/swift/Tests/KryVerifyTests"),
        .executableTarget(name: "Bench", dependencies: ["Cases"], path: "bench/swift"),
    ]
)
